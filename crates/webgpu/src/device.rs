//! The GPU itself: finding it, catching its errors, and reading its buffers.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once, OnceLock};

use base::{Message, message};
use futures_channel::oneshot;
use wgpu::{Buffer, BufferUsages, ErrorFilter, Features};

/// The most that is read back at once.
const STAGING_BYTES: u64 = 32 << 20;

base::plain_data! {
    pub struct AdapterInfo {
        /// Most browsers leave it empty.
        pub name: String,
        /// The processor stands in for a GPU.
        pub is_software: bool,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Lost(String),
    OutOfMemory,
    Refused(String),
}

impl Failure {
    pub fn reason(&self) -> Message {
        match self {
            Self::Lost(detail) => message!("webgpu-reason-lost", detail = one_line(detail)),
            Self::OutOfMemory => message!("webgpu-reason-memory"),
            Self::Refused(detail) => message!("webgpu-reason-refused", detail = one_line(detail)),
        }
    }
}

/// A driver's words, fit to stand inside a sentence.
fn one_line(detail: &str) -> String {
    detail.replace('`', "'").split_whitespace().collect::<Vec<_>>().join(" ").chars().take(300).collect()
}

pub struct Device {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub info: AdapterInfo,
    lost: Arc<OnceLock<String>>,
}

impl Device {
    /// The fastest adapter, with all that it allows.
    pub async fn open() -> Result<Self, Message> {
        let mut instance = wgpu::InstanceDescriptor::new_without_display_handle();
        instance.flags = wgpu::InstanceFlags::empty();
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = wgpu::Instance::new(instance.with_env()).request_adapter(&wanted).await;
        let adapter = adapter.map_err(|_| message!("webgpu-reason-no-adapter"))?;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & Features::TIMESTAMP_QUERY,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let opened = adapter.request_device(&descriptor).await;
        let (device, queue) = opened.map_err(|error| Failure::Refused(error.to_string()).reason())?;

        let lost = Arc::new(OnceLock::new());
        let [on_loss, on_error] = [Arc::clone(&lost), Arc::clone(&lost)];
        device.set_device_lost_callback(move |_, detail| drop(on_loss.set(detail)));
        // After an error that no scope expected, nothing on the device can be trusted.
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        let info = adapter.get_info();
        let info = AdapterInfo { is_software: info.device_type == wgpu::DeviceType::Cpu, name: info.name };
        Ok(Self { device, queue, info, lost })
    }

    pub fn limits(&self) -> wgsl::Adapter {
        let limits = self.device.limits();
        wgsl::Adapter {
            invocations_per_workgroup: limits.max_compute_invocations_per_workgroup,
            workgroup_size: [
                limits.max_compute_workgroup_size_x,
                limits.max_compute_workgroup_size_y,
                limits.max_compute_workgroup_size_z,
            ],
            workgroups_per_dimension: limits.max_compute_workgroups_per_dimension,
            workgroup_bytes: limits.max_compute_workgroup_storage_size,
            storage_buffers: limits.max_storage_buffers_per_shader_stage,
            binding_bytes: limits.max_storage_buffer_binding_size.min(limits.max_buffer_size),
            // A browser may not say which software it uses.
            cuts_loops_short: self.info.is_software,
        }
    }

    pub fn has_timestamps(&self) -> bool {
        self.device.features().contains(Features::TIMESTAMP_QUERY)
    }

    pub fn buffer(&self, size: u64, usage: BufferUsages) -> Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// Does some work with the device, and tells how that went wrong, if it did.
    pub async fn attempt<T>(&self, work: impl FnOnce() -> T) -> Result<T, Failure> {
        let scopes = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory]
            .map(|filter| self.device.push_error_scope(filter));
        let result = work();
        let errors: Vec<_> = scopes.into_iter().rev().map(|scope| scope.pop()).collect();
        // Memory comes first, since using a buffer that could not be made is invalid too.
        let mut first = None;
        for error in errors {
            first = first.or(error.await);
        }
        // Natively, a loss is announced only during a wait.
        if first.is_some() {
            self.wait();
        }
        self.check_alive()?;
        match first {
            None => Ok(result),
            Some(wgpu::Error::OutOfMemory { .. }) => Err(Failure::OutOfMemory),
            Some(error) => Err(Failure::Refused(error.to_string())),
        }
    }

    fn check_alive(&self) -> Result<(), Failure> {
        self.lost.get().map_or(Ok(()), |detail| Err(Failure::Lost(detail.clone())))
    }

    /// Waits for all submitted work, and shows the first bytes of a buffer that can be mapped.
    pub async fn look<T>(&self, buffer: &Buffer, size: u64, look: impl FnOnce(&[u8]) -> T) -> Result<T, Failure> {
        let (sender, mapped) = oneshot::channel();
        buffer.map_async(wgpu::MapMode::Read, ..size, move |result| sender.send(result.is_ok()).unwrap_or_default());
        let is_mapped = self.wait() && mapped.await == Ok(true);
        self.check_alive()?;
        let view = is_mapped.then(|| buffer.get_mapped_range(..size).ok()).flatten();
        let result = view.map(|view| look(&view)).ok_or(Failure::Lost(String::new()))?;
        buffer.unmap();
        Ok(result)
    }

    /// A browser does this by itself. Natively, wgpu panics if the device is lost meanwhile.
    fn wait(&self) -> bool {
        cfg!(target_arch = "wasm32") || catch_quietly(|| self.device.poll(wgpu::PollType::wait_indefinitely()).is_ok())
    }

    /// Hands over the first `size` bytes of a buffer in pieces, each with its offset.
    pub async fn read(&self, buffer: &Buffer, size: u64, mut take: impl FnMut(u64, &[u8])) -> Result<(), Failure> {
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        let staging = self.attempt(|| self.buffer(buffer.size().min(STAGING_BYTES), usage)).await?;
        for offset in (0..size).step_by(STAGING_BYTES as usize) {
            let length = (buffer.size() - offset).min(STAGING_BYTES);
            self.attempt(|| self.submit(|encoder| encoder.copy_buffer_to_buffer(buffer, offset, &staging, 0, length)))
                .await?;
            self.look(&staging, length, |bytes| take(offset, &bytes[..length.min(size - offset) as usize])).await?;
        }
        staging.destroy();
        Ok(())
    }

    pub fn submit(&self, encode: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encode(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }
}

/// False if the work panics, of which nothing is printed.
fn catch_quietly(work: impl FnOnce() -> bool) -> bool {
    thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CATCHING.get() {
                print(panic);
            }
        }));
    });
    IS_CATCHING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(false);
    outcome.unwrap_or(false)
}

/// A browser would otherwise keep the device until its collector runs.
impl Drop for Device {
    fn drop(&mut self) {
        self.device.destroy();
    }
}
