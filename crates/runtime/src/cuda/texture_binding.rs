//! Making texture objects, and binding the old `texture<>` references.

use base::message;
use ir::Types;
use vm::{Memory, Region};

use super::allocation::region_of;
use super::texture::{AddressMode, ChannelKind, Sampler};
use super::{CudaError, Texture};
use crate::bindings::CudaFunction;
use crate::call::{Call, Outcome};
use crate::handles::Handles;
use crate::records::Record;

#[derive(Clone, Debug, Default)]
pub struct Textures {
    objects: Handles<Texture>,
    /// Each is known by the address of its variable, whose settings the program may change between launches.
    references: Vec<(Record, Texture)>,
}

impl Textures {
    pub fn get(&self, handle: u64) -> Option<&Texture> {
        let reference = || self.references.iter().find(|(variable, _)| variable.address == handle);
        self.objects.get(handle).or_else(|| reference().map(|(_, texture)| texture))
    }

    pub fn refresh(&mut self, types: &Types, memory: &Memory) {
        for (variable, texture) in &mut self.references {
            texture.sampler = sampler(*variable, types, memory);
        }
    }

    fn unbind(&mut self, reference: u64) {
        self.references.retain(|(variable, _)| variable.address != reference);
    }
}

pub fn function(name: &str) -> Option<CudaFunction> {
    Some(match name {
        "__wg_bind_texture" => bind,
        "cudaDestroyTextureObject" | "cudaUnbindTexture" => |call| {
            let [handle] = call.bits();
            // Kernels that were queued with it still find it.
            call.wait_for_device()?;
            call.cuda.textures.objects.remove(handle);
            call.cuda.textures.unbind(handle);
            Ok(())
        },
        _ => return None,
    })
}

/// From a `cudaTextureDesc` or a `textureReference`, which name one field differently.
fn sampler(description: Record, types: &Types, memory: &Memory) -> Sampler {
    const MODES: [AddressMode; 4] = [AddressMode::Wrap, AddressMode::Clamp, AddressMode::Mirror, AddressMode::Border];
    let get = |name, index| description.get(types, memory, name, index);
    Sampler {
        address_modes: [0, 1, 2].map(|axis| MODES[get("addressMode", axis) as usize % MODES.len()]),
        is_linear: get("filterMode", 0) != 0,
        is_normalized: get("normalizedCoords", 0) | get("normalized", 0) != 0,
        scales_integers: get("readMode", 0) != 0,
        border: [0, 1, 2, 3].map(|channel| get("borderColor", channel) as u32),
    }
}

fn bind(call: &mut Call<'_>) -> Outcome<()> {
    let [out] = call.bits();
    let description = call.record(1, false)?;
    if out != 0 {
        let texture = describe(call, "cudaCreateTextureObject", description)?;
        let handle = call.cuda.textures.objects.add(texture).ok_or_else(|| call.too_many_objects())?;
        return call.store(out, 8, handle);
    }
    let texture = describe(call, "cudaBindTexture", description)?;
    if call.cuda.textures.get(description.address).is_some() {
        call.wait_for_device()?;
        call.cuda.textures.unbind(description.address);
    }
    call.cuda.textures.references.push((description, texture));
    Ok(())
}

fn describe(call: &mut Call<'_>, name: &str, description: Record) -> Outcome<Texture> {
    let [_, _, texels, _, pitch, width, height, depth] = call.bits();
    let format = call.record(3, false)?;
    let bits = ["x", "y", "z", "w"].map(|channel| call.field(format, channel));
    let channels = bits.iter().take_while(|&&size| size == bits[0]).count();
    let kinds = [ChannelKind::Signed, ChannelKind::Unsigned, ChannelKind::Float];
    let is_regular = matches!(bits[0], 8 | 16 | 32) && channels != 3 && bits[channels..].iter().all(|&size| size == 0);
    let Some(&kind) = kinds.get(call.field(format, "f") as usize).filter(|_| is_regular) else {
        return Err(call.refuse_as(name, CudaError::INVALID_CHANNELS, message!("runtime-reason-channels")));
    };
    let sampler = sampler(description, &call.module().types, call.memory);
    let (channels, channel_bytes) = (channels as u64, bits[0] / 8);
    let rows = height.max(1).saturating_mul(depth.max(1));
    let extent = pitch.saturating_mul(rows - 1).saturating_add(width.saturating_mul(channels * channel_bytes));
    let is_on_device =
        matches!(region_of(call.memory, texels), Some(Region::Device | Region::Managed | Region::Pinned));
    let (error, reason) = if !is_on_device || width == 0 || call.memory.check(texels, extent, None, false).is_err() {
        (CudaError::INVALID_VALUE, message!("runtime-reason-texels", size = extent))
    } else if sampler.is_linear && kind != ChannelKind::Float && !sampler.scales_integers {
        (CudaError::INVALID_FILTER, message!("runtime-reason-filter"))
    } else if sampler.scales_integers && (kind == ChannelKind::Float || channel_bytes == 4) {
        (CudaError::INVALID_NORMALIZING, message!("runtime-reason-normalizing"))
    } else {
        return Ok(Texture {
            texels,
            pitch,
            size: [width, height.max(1), depth],
            channels,
            channel_bytes,
            kind,
            sampler,
        });
    };
    Err(call.refuse_as(name, error, reason))
}
