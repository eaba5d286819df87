//! Names arrays. A site may reach one through a reference, a macro or a pointer into its middle, so the name that
//! it was declared or passed under is preferred.

use ir::{Storage, Type};
use vm::{AccessSite, Array, Origin};

use crate::focus::Focus;
use crate::text;

impl Focus<'_> {
    /// The bytes of one element of the array that a site accesses.
    pub fn element_size(&self, site: &AccessSite) -> u64 {
        self.run.module.types.size(site.element).max(site.size)
    }

    /// The name of an array and the size of its elements, as the kernel's parameters or a global declare them.
    pub fn declaration(&self, site: &AccessSite, array: Array) -> Option<(String, u64)> {
        let (module, call) = (self.run.module, self.run.call);
        let kernel = &module.functions[call.kernel];
        let pointers = kernel.parameters.iter().zip(&call.arguments).filter_map(|(&local, bytes)| {
            let local = &kernel.locals[local];
            let &Type::Pointer { to, .. } = module.types.get(local.ty) else { return None };
            (bytes[..] == array.start.to_le_bytes()).then_some((&local.name, to))
        });
        let global = match array.origin {
            // Every `extern __shared__` array is the same memory, under any name and type.
            Origin::Global(id) => Some(&module.globals[id]).filter(|global| global.storage != Storage::DynamicShared),
            _ => None,
        };
        let named = pointers.chain(global.map(|global| (&global.name, global.ty))).filter(|(name, _)| !name.is_empty());
        let (name, ty) = named.min_by_key(|(name, _)| *name != self.sources.text(site.array))?;
        let size = module.types.size(module.types.dimensions(ty).1);
        (size > 0).then(|| (name.clone(), size))
    }

    /// A name for the array as a site sees it, in elements of the site's own size.
    pub fn array_name(&self, site: &AccessSite, array: Array) -> String {
        let declared = self.declaration(site, array).filter(|&(_, size)| size == self.element_size(site));
        declared.map_or_else(|| text::code(self.sources, site.array), |(name, _)| name)
    }
}
