//! Launches a kernel that comes without a `main()`, by writing one.
//!
//! `trace` reads the kernel's IR to see how it uses its inputs. From that, `numbers`, `shape` and `arrays` choose
//! whatever the user has not, in the order that `plan` sets, and `generate` writes the result out as CUDA.

mod affine;
mod arrays;
mod generate;
mod inputs;
mod numbers;
mod plan;
pub mod settings;
mod shape;
mod trace;

use base::{SourceMap, Span};
use ir::{KernelTemplate, Module};

use self::inputs::{Home, Input};
use self::settings::{Content, LaunchPlan, LaunchSettings, PlannedArgument, TemplateArgument};
use self::trace::Subject;
use crate::compile::{Build, Compilation};

/// An array that the kernel may write, and where its pointer lies among the launch's arguments.
pub(crate) struct Output {
    pub name: String,
    pub parameter: usize,
    pub offset: usize,
    pub element_bytes: u64,
}

/// Compiles the program again with a `main()`. `bare` is its compilation without one.
pub(crate) fn launch(build: &mut Build<'_>, bare: Compilation) -> Compilation {
    let kernels = bare.module.as_deref().map(kernels).unwrap_or_default();
    let wanted = build.options.launch.kernel.as_ref();
    let Some((kernel, span)) = kernels.iter().find(|(name, _)| Some(name) == wanted).or(kernels.first()).cloned()
    else {
        return bare.with_nothing_to_run();
    };
    let applies = wanted.is_none_or(|wanted| *wanted == kernel);
    let settings = if applies { build.options.launch.clone() } else { LaunchSettings::default() };
    let template =
        bare.module.iter().flat_map(|module| &module.kernel_templates).find(|template| template.name == kernel);
    let mut plan = LaunchPlan {
        kernel,
        file: build.root_for(&bare.sources.file(span.file).name),
        kernels: kernels.into_iter().map(|(name, _)| name).collect(),
        template: template.map(|template| template_arguments(&bare.sources, template, &settings)).unwrap_or_default(),
        grid: [1; 3],
        block: [1; 3],
        shared_bytes: None,
        arguments: Vec::new(),
        main: String::new(),
    };

    let mut spelled = plan.kernel.clone();
    let mut instantiated = None;
    if template.is_some() {
        spelled +=
            &format!("<{}>", plan.template.iter().map(|argument| &*argument.value).collect::<Vec<_>>().join(", "));
        instantiated = Some(build.run(Some((&plan.file, &format!("int main() {{ auto __kernel = {spelled}; }}")))));
    }
    let checked = instantiated.unwrap_or(bare);
    let module = checked.module.as_deref();
    match module.and_then(|module| complete(&mut plan, module, &checked.sources, &spelled, &settings)) {
        Some(outputs) => {
            let compilation = build.run(Some((&plan.file, &plan.main)));
            Compilation { plan: Some(plan), outputs, ..compilation }
        }
        None => Compilation { plan: Some(plan), module: None, ..checked },
    }
}

/// The user's kernels, in source order.
fn kernels(module: &Module) -> Vec<(String, Span)> {
    let functions = module.functions.iter().map(|(_, function)| function);
    let plain = functions.filter(|it| it.is_kernel && !it.is_library && it.body.is_some() && !it.name.contains('<'));
    let templates = module.kernel_templates.iter().map(|template| (template.name.clone(), template.span));
    let mut kernels: Vec<_> = plain.map(|function| (function.name.clone(), function.span)).chain(templates).collect();
    kernels.sort_by_key(|kernel| kernel.1);
    kernels.dedup_by(|one, other| one.0 == other.0);
    kernels
}

/// Arguments up to the last parameter that has no default.
fn template_arguments(
    sources: &SourceMap,
    template: &KernelTemplate,
    settings: &LaunchSettings,
) -> Vec<TemplateArgument> {
    let needed = template.parameters.iter().rposition(|parameter| !parameter.has_default).map_or(0, |last| last + 1);
    let argument = |parameter: &ir::TemplateParameter| {
        let (name, lower) = (parameter.name.clone(), parameter.name.to_lowercase());
        let is_per_thread = ["tm", "tn"].contains(&&*lower)
            || ["unroll", "item", "per_", "coarse", "radius", "vec", "factor"].iter().any(|word| lower.contains(word));
        let default = match () {
            () if parameter.is_type => "float",
            () if sources.file(template.span.file).text.contains(&format!("bool {name}")) => "true",
            () if is_per_thread => "4",
            () => "32",
        };
        let chosen = settings.template.iter().find(|argument| argument.name == name);
        TemplateArgument {
            value: chosen.map_or(default, |argument| &argument.value).replace(char::is_control, " "),
            name,
        }
    };
    template.parameters[..needed].iter().map(argument).collect()
}

/// Fills in the rest of the plan, if the module has the kernel.
fn complete(
    plan: &mut LaunchPlan,
    module: &Module,
    sources: &SourceMap,
    spelled: &str,
    settings: &LaunchSettings,
) -> Option<Vec<Output>> {
    let kernels = || module.functions.iter().filter(|(_, function)| function.is_kernel && function.body.is_some());
    let is_instance = |name: &str| name.strip_prefix(&plan.kernel).is_some_and(|rest| rest.starts_with('<'));
    let (kernel, function) = kernels()
        .find(|(_, function)| function.name == spelled)
        .or_else(|| kernels().rfind(|(_, function)| is_instance(&function.name)))?;
    let inputs = inputs::of_kernel(module, function, |global| {
        let global = &module.globals[global];
        !global.name.is_empty() && !sources.is_built_in(global.span)
    });
    let subject = Subject { module, kernel, inputs: &inputs };
    let names_block = |name: &str| {
        ["blocksize", "blockdim", "threads"].iter().any(|word| name.to_lowercase().replace('_', "").contains(word))
    };
    let written_block = plan.template.iter().find(|argument| names_block(&argument.name));
    let decisions =
        plan::decide(subject, settings, written_block.and_then(|argument| argument.value.trim().parse().ok()));

    plan.main = generate::main(subject, spelled, &decisions);
    (plan.grid, plan.block, plan.shared_bytes) = (decisions.grid, decisions.block, decisions.shared_bytes);
    let output = |(input, content): (&Input, &Option<Content>)| match (&input.home, content) {
        (&Home::Parameter { index, offset, .. }, Some(Content::Array { written: true, .. })) => Some(Output {
            name: input.name.clone(),
            parameter: index,
            offset: offset as usize,
            element_bytes: input.element_size(&module.types),
        }),
        _ => None,
    };
    let outputs = inputs.iter().zip(&decisions.contents).filter_map(output).collect();
    let arguments = inputs.into_iter().zip(decisions.contents);
    plan.arguments = arguments
        .filter_map(|(input, content)| Some(PlannedArgument { name: input.name, content: content? }))
        .collect();
    Some(outputs)
}
