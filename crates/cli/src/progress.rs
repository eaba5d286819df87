//! A line on stderr that says how far long work has come. Only a terminal gets it, and it leaves no trace.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use base::{Message, message};
use engine::Session;
use indicatif::{ProgressBar, ProgressStyle};

use crate::text::{printable, word};

/// How long a program must have printed nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(125);

/// Wiped when it is dropped.
pub struct Line(ProgressBar);

impl Line {
    pub fn new(started: Instant) -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}").expect("a valid template");
        let bar = ProgressBar::new_spinner().with_style(style.tick_chars(r"|/-\ ")).with_elapsed(started.elapsed());
        if !bar.is_hidden() {
            bar.enable_steady_tick(REDRAW);
        }
        Self(bar)
    }

    pub fn say(&self, message: &Message) {
        self.0.set_message(printable(&word(message)));
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// Shares the terminal with a running program.
pub struct RunProgress {
    is_wanted: bool,
    started: Instant,
    /// When the line is next shown or changed.
    due: Instant,
    /// The program has begun a line on the terminal, which ours would wipe.
    is_mid_line: bool,
    line: Option<Line>,
}

impl RunProgress {
    pub fn before_a_report() -> Self {
        Self::new(io::stderr().is_terminal())
    }

    /// Whatever reads a pipe may write to the terminal at any moment.
    pub fn beside_output() -> Self {
        Self::new(io::stderr().is_terminal() && (io::stdout().is_terminal() || !stdout_may_be_a_pipe()))
    }

    fn new(is_wanted: bool) -> Self {
        let started = Instant::now();
        Self { is_wanted, started, due: started + PATIENCE, is_mid_line: false, line: None }
    }

    /// Writes the program's own output.
    pub fn pass_on(&mut self, mut stream: impl Write + IsTerminal, bytes: &[u8]) -> io::Result<()> {
        if let Some(&last) = bytes.last()
            && stream.is_terminal()
        {
            (self.line, self.due, self.is_mid_line) = (None, Instant::now() + PATIENCE, last != b'\n');
        }
        stream.write_all(bytes)?;
        stream.flush()
    }

    pub fn follow(&mut self, session: &Session) {
        if !self.is_wanted || self.is_mid_line || Instant::now() < self.due {
            return;
        }
        self.due = Instant::now() + REDRAW;
        self.line.get_or_insert_with(|| Line::new(self.started)).say(&match session.progress() {
            Some(at) => {
                message!("cli-progress-launch", number = at.launch + 1, done = at.blocks_done, blocks = at.blocks)
            }
            None => message!("cli-progress-host"),
        });
    }

    /// Leaves the cursor at the start of a line if there is more to say.
    pub fn end(self, has_more: bool) -> io::Result<()> {
        if has_more && self.is_mid_line && io::stderr().is_terminal() { writeln!(io::stderr()) } else { Ok(()) }
    }
}

#[cfg(unix)]
fn stdout_may_be_a_pipe() -> bool {
    use std::os::{fd::AsFd, unix::fs::FileTypeExt};
    let file = io::stdout().as_fd().try_clone_to_owned().map(std::fs::File::from);
    !file.and_then(|file| file.metadata()).is_ok_and(|it| it.is_file() || it.file_type().is_char_device())
}

#[cfg(not(unix))]
fn stdout_may_be_a_pipe() -> bool {
    true
}
