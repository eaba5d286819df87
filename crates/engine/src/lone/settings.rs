//! What the user chose in the launch panel, and what the panel shows.

use serde::Deserialize;

base::plain_data! {
    /// The user's choices. Whatever is absent is worked out from the kernel. Part of the link format.
    #[derive(Default, Deserialize)]
    #[serde(default)]
    pub struct LaunchSettings {
        /// The kernel to launch. The other settings apply only to a kernel of this name.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub kernel: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub template: Vec<TemplateArgument>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub grid: Option<[u32; 3]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub block: Option<[u32; 3]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub shared_bytes: Option<u32>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub arguments: Vec<ArgumentSettings>,
    }

    #[derive(Deserialize)]
    pub struct TemplateArgument {
        pub name: String,
        /// Source text, such as `float` or `32`.
        pub value: String,
    }

    #[derive(Default, Deserialize)]
    pub struct ArgumentSettings {
        pub name: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub value: Option<f64>,
        /// In elements.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub size: Option<u32>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub fill: Option<Fill>,
    }

    /// What an array holds before the launch.
    #[derive(Copy, Eq, Deserialize)]
    pub enum Fill {
        Zeros,
        Ones,
        /// 0, 1, 2, ...
        Ramp,
        /// Every index of the array once, in a random order.
        Shuffled,
        /// Random whole numbers from 0 to 9.
        Digits,
        /// Random whole numbers from -9 to 9; from 0 for an unsigned type.
        Random,
    }

    /// A lone kernel's launch with everything decided.
    pub struct LaunchPlan {
        pub kernel: String,
        /// The file that `main` is to follow.
        pub file: String,
        /// Every kernel that could be chosen.
        pub kernels: Vec<String>,
        pub template: Vec<TemplateArgument>,
        pub grid: [u32; 3],
        pub block: [u32; 3],
        /// Absent if the kernel has no `extern __shared__` array.
        pub shared_bytes: Option<u32>,
        pub arguments: Vec<PlannedArgument>,
        /// The source of the `main()` that makes this launch.
        pub main: String,
    }

    pub struct PlannedArgument {
        pub name: String,
        pub content: Content,
    }

    #[derive(Copy)]
    #[serde(tag = "kind")]
    pub enum Content {
        Integer { value: f64 },
        Real { value: f64 },
        /// `fixed` if its declaration gives the size.
        Array { size: u32, fill: Fill, fixed: bool, written: bool },
    }
}

impl LaunchSettings {
    pub(super) fn argument(&self, name: &str) -> Option<&ArgumentSettings> {
        self.arguments.iter().find(|argument| argument.name == name)
    }
}

impl Fill {
    /// The least and greatest value in an array of this size.
    pub(super) fn bounds(self, size: u32) -> (f64, f64) {
        match self {
            Self::Zeros => (0.0, 0.0),
            Self::Ones => (1.0, 1.0),
            Self::Ramp | Self::Shuffled => (0.0, f64::from(size.max(1) - 1)),
            Self::Digits => (0.0, 9.0),
            Self::Random => (-9.0, 9.0),
        }
    }
}
