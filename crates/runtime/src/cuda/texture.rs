//! What a texture unit computes: addressing, conversion and filtering.

use vm::DeviceThread;

/// The weights of linear filtering are multiples of one over this.
const STEPS: i64 = 256;

/// In the order of `cudaChannelFormatKind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChannelKind {
    Signed,
    Unsigned,
    Float,
}

/// In the order of `cudaTextureAddressMode`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressMode {
    Wrap,
    Clamp,
    Mirror,
    Border,
}

#[derive(Clone, Copy, Debug)]
pub struct Sampler {
    pub address_modes: [AddressMode; 3],
    pub is_linear: bool,
    /// Coordinates run from 0 to 1.
    pub is_normalized: bool,
    /// Integers are read as floats from 0 or -1 to 1.
    pub scales_integers: bool,
    /// The bits of each channel.
    pub border: [u32; 4],
}

#[derive(Clone, Copy, Debug)]
pub struct Texture {
    pub texels: u64,
    pub pitch: u64,
    /// A flat texture has a depth of zero. A line has a height of one, so a border above it shows in filtered values.
    pub size: [u64; 3],
    pub channels: u64,
    pub channel_bytes: u64,
    pub kind: ChannelKind,
    pub sampler: Sampler,
}

impl Texture {
    /// `tex1Dfetch`, which gives zero outside the texture.
    pub fn fetch(&self, thread: &mut DeviceThread<'_>, channel: u64, index: i32) -> u32 {
        let inside = u64::try_from(index).ok().filter(|&index| index < self.size[0]);
        inside.map_or(0, |index| self.texel(thread, channel, [index, 0, 0]))
    }

    /// `tex1D`, `tex2D` and `tex3D`.
    pub fn sample(&self, thread: &mut DeviceThread<'_>, channel: u64, coordinates: [f32; 3]) -> u32 {
        let positions = [0, 1, 2].map(|axis| self.position(axis, coordinates[axis]));
        if !self.sampler.is_linear {
            return self.addressed(thread, channel, positions.map(|position| position.floor() as i64));
        }
        let fixed = [0, 1, 2].map(|axis| match self.size[axis] {
            0 => 0,
            _ => ((positions[axis] - 0.5) * STEPS as f64 + 0.5).floor() as i64,
        });
        let mut sum = 0.0;
        for corner in 0..8 {
            let is_far = [0, 1, 2].map(|axis| corner >> axis & 1 == 1);
            let weight = weight(fixed.map(|position| position.rem_euclid(STEPS)), is_far);
            if weight != 0 {
                let index = [0, 1, 2].map(|axis| fixed[axis].div_euclid(STEPS) + i64::from(is_far[axis]));
                sum += f64::from(f32::from_bits(self.addressed(thread, channel, index))) * weight as f64 / STEPS as f64;
            }
        }
        if self.kind == ChannelKind::Unsigned {
            sum = (sum * 65_535.0).round() / 65_535.0;
        }
        (sum as f32).to_bits()
    }

    /// In texels, and small enough for fixed-point arithmetic.
    fn position(&self, axis: usize, coordinate: f32) -> f64 {
        let scale = if self.sampler.is_normalized { self.size[axis] as f64 } else { 1.0 };
        if coordinate.is_nan() { 0.0 } else { (f64::from(coordinate) * scale).clamp(-1e12, 1e12) }
    }

    fn addressed(&self, thread: &mut DeviceThread<'_>, channel: u64, index: [i64; 3]) -> u32 {
        match [0, 1, 2].map(|axis| self.address(axis, index[axis])) {
            [Some(x), Some(y), Some(z)] => self.texel(thread, channel, [x, y, z]),
            _ => self.sampler.border[channel as usize % 4],
        }
    }

    /// `None` in the border.
    fn address(&self, axis: usize, index: i64) -> Option<u64> {
        let size = self.size[axis] as i64;
        let inside = match self.sampler.address_modes[axis] {
            _ if size == 0 => 0,
            AddressMode::Wrap if self.sampler.is_normalized => index.rem_euclid(size),
            AddressMode::Mirror if self.sampler.is_normalized => {
                let folded = index.rem_euclid(2 * size);
                folded.min(2 * size - 1 - folded)
            }
            AddressMode::Border => (0..size).contains(&index).then_some(index)?,
            _ => index.clamp(0, size - 1),
        };
        Some(inside as u64)
    }

    fn texel(&self, thread: &mut DeviceThread<'_>, channel: u64, [x, y, z]: [u64; 3]) -> u32 {
        if channel >= self.channels {
            return 0;
        }
        let row = self.texels + (z * self.size[1] + y) * self.pitch;
        let mut bytes = [0; 4];
        let address = row + (x * self.channels + channel) * self.channel_bytes;
        if thread.memory.read(address, &mut bytes[..self.channel_bytes as usize], None).is_ok() {
            thread.reads.push(address..address + self.channel_bytes);
        }
        let (raw, unused) = (u32::from_le_bytes(bytes), 32 - 8 * self.channel_bytes as u32);
        let signed = (raw << unused) as i32 >> unused;
        match (self.kind, self.sampler.scales_integers) {
            (ChannelKind::Float, _) if unused > 0 => half::f16::from_bits(raw as u16).to_f32().to_bits(),
            (ChannelKind::Float, _) | (ChannelKind::Unsigned, false) => raw,
            (ChannelKind::Signed, false) => signed as u32,
            (ChannelKind::Unsigned, true) => (raw as f32 / (u32::MAX >> unused) as f32).to_bits(),
            (ChannelKind::Signed, true) => (signed as f32 / (i32::MAX >> unused) as f32).max(-1.0).to_bits(),
        }
    }
}

/// A corner's share. The hardware splits the whole along z, then x, then y, rounding to whole steps each time.
fn weight(fractions: [i64; 3], is_far: [bool; 3]) -> i64 {
    [2, 0, 1].into_iter().fold(STEPS, |whole, axis| {
        let tie_goes_down = axis == 1 && !is_far[0];
        let far = (whole * fractions[axis] + STEPS / 2 - i64::from(tie_goes_down)) / STEPS;
        if is_far[axis] { far } else { whole - far }
    })
}
