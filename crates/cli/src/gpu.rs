//! The flags that choose the GPU and set it up.

use base::{Message, message};
use clap::Args;
use engine::{Document, Gpu, MODELS};

use crate::text::help;

#[derive(Args)]
pub struct GpuArguments {
    #[arg(long, default_value = "h100", help = help(&message!("cli-help-gpu", known = known())))]
    gpu: String,
    #[arg(long, value_name = "N", help = help(&message!("cli-help-sms")))]
    sms: Option<u32>,
    #[arg(long, value_name = "N", help = help(&message!("cli-help-registers")))]
    registers: Option<u32>,
}

fn known() -> String {
    MODELS.map(|gpu| gpu.id).join(", ")
}

impl GpuArguments {
    /// One that holds these settings and nothing else.
    pub fn document(&self) -> Result<Document, Message> {
        let unknown = || message!("cli-gpu-unsupported", name = self.gpu.as_str(), known = known());
        let model = Gpu::with_id(&self.gpu.to_lowercase()).ok_or_else(unknown)?;
        let gpu = (model != Gpu::default()).then(|| model.id.to_owned());
        Ok(Document { gpu, sms: self.sms, registers: self.registers, ..Document::default() })
    }
}
