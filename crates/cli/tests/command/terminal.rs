//! The command on a pseudo-terminal.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::{EXERCISE, Folder, OVERRUN, program, solution};

const WIPE: &str = "\r\u{1b}[2K";

struct Terminal {
    child: Child,
    screen: File,
    seen: Vec<u8>,
}

impl Terminal {
    /// Both streams go to the terminal, unless `adjust` changes that.
    fn start(folder: &Folder, line: &str, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
        let device = File::options().write(true).open(ptsname(&screen, []).unwrap().to_str().unwrap()).unwrap();
        let mut command = folder.command(line);
        command.env("TERM", "xterm").env_remove("NO_COLOR").env_remove("CLICOLOR");
        command.stdout(device.try_clone().unwrap()).stderr(device);
        Self { child: adjust(&mut command).spawn().unwrap(), screen: screen.into(), seen: Vec::new() }
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.seen).into()
    }

    /// Tells whether the text came before the command ended.
    fn wait_for(&mut self, text: &str) -> bool {
        let mut piece = [0; 4096];
        while !self.text().contains(text) {
            let Ok(length @ 1..) = self.screen.read(&mut piece) else { return false };
            self.seen.extend(&piece[..length]);
        }
        true
    }

    fn finish(mut self) -> String {
        // Linux ends a terminal's output with an error.
        self.screen.read_to_end(&mut self.seen).ok();
        self.child.wait().unwrap();
        self.text()
    }

    /// As Ctrl-C does.
    fn interrupt(mut self) -> String {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        assert_eq!(self.child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
        self.finish()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}

fn shown(folder: &Folder, line: &str) -> String {
    Terminal::start(folder, line, |command| command).finish()
}

#[test]
fn problems_and_help_are_coloured_unless_no_color_is_set() {
    let folder = program("int main() { x; }");
    for line in ["run a.cu", "run --help", "run --wrong"] {
        assert!(shown(&folder, line).contains("\u{1b}["), "{line}");
        let plain = Terminal::start(&folder, line, |command| command.env("NO_COLOR", "1")).finish();
        assert!(!plain.is_empty() && !plain.contains('\u{1b}'), "{plain}");
    }
}

const ENDLESS: &str = r#"#include <cstdio>
__device__ unsigned turns;
__global__ void spin() { while (blockIdx.x < 9) turns++; }
int main() { printf(TEXT); spin<<<4, 1>>>(); cudaDeviceSynchronize(); }"#;

#[test]
fn a_long_run_shows_progress_only_where_it_cannot_mix_with_output_and_ctrl_c_ends_it() {
    let folder = program(ENDLESS);
    let (whole_line, log) = (r#"run a.cu -DTEXT="begun\n""#, folder.0.path().join("log"));
    let mut mid_line = Terminal::start(&folder, r#"run a.cu -DTEXT="begun""#, |command| command);
    let mut piped = Terminal::start(&folder, whole_line, |command| command.stdout(Stdio::piped()));
    assert!(mid_line.wait_for("begun"));
    piped.child.stdout.as_mut().unwrap().read_exact(&mut [0; 6]).unwrap();

    // These start later, so the others have had their time.
    let mut plain = Terminal::start(&folder, whole_line, |command| command);
    let mut logged = Terminal::start(&folder, whole_line, |command| command.stdout(File::create(&log).unwrap()));
    for terminal in [&mut plain, &mut logged] {
        assert!(terminal.wait_for("Launch 1: 0 of 4 blocks done"));
    }
    assert_eq!([mid_line.interrupt(), piped.interrupt()], ["begun", ""]);
    let [plain, logged] = [plain, logged].map(Terminal::interrupt);
    assert!(plain.strip_prefix("begun\r\n").is_some_and(|rest| !rest.contains('\n')), "{plain:?}");
    assert!(!logged.contains('\n'), "{logged:?}");
    assert_eq!(fs::read_to_string(log).unwrap(), "begun\n");
}

#[test]
fn a_problem_starts_on_a_line_of_its_own() {
    let text = shown(&program(&OVERRUN.replace(r"done\n", "done")), "run a.cu -DCODE=0");
    assert!(text.contains("done\r\n"), "{text:?}");
}

#[test]
fn grading_shows_progress_wipes_it_and_sums_up() {
    let folder =
        Folder::with(&[("e.json", EXERCISE.into()), ("class/a.cu", solution()), ("class/b.zip", String::new())]);
    let text = shown(&folder, "grade e.json class");
    let (progress, rest) = text.rsplit_once(WIPE).unwrap();
    assert!(progress.contains("Grading 1 of 2: a.cu") && !progress.contains('\n'), "{progress:?}");
    assert!(
        rest.starts_with("submission,") && rest.contains("\n1 of 2 passed. Warpglass could not judge 1"),
        "{rest:?}"
    );
}

#[test]
fn control_characters_in_names_sources_and_links_are_only_shown() {
    const EVIL: &str = "\u{1b}]0;evil\u{7}\u{9b}2J\u{8}";
    let name = format!("class/{EVIL}.cu");
    let source = OVERRUN
        .replace("= 1;", &format!("= 1; // {EVIL}"))
        .replace("[threadIdx.x]", &format!("[/*{EVIL}*/threadIdx.x]"));
    let mut exercise: serde_json::Value = serde_json::from_str(EXERCISE).unwrap();
    exercise["goals"][0]["label"] = EVIL.into();
    let folder = Folder::with(&[
        (name.as_str(), source),
        ("include.cu", format!("#warning {EVIL}\n#include \"{EVIL}\"")),
        ("e.json", exercise.to_string()),
        ("bad.json", exercise.to_string().replace("globalLoads", r"\u001b]0;evil\u0007")),
    ]);
    for line in [
        format!("run {name} -DCODE=0"),
        format!("run {name} -DCODE=0 --json"),
        format!("profile {name} -DCODE=0"),
        format!("run {EVIL}.cu"),
        format!("run --{EVIL}"),
        format!("link e.json --base {EVIL}"),
        "run include.cu".into(),
        "grade e.json class".into(),
        "grade e.json class --json".into(),
        "grade bad.json class".into(),
    ] {
        let text = shown(&folder, &line);
        let is_raw = text.contains("\u{1b}]") || text.contains(['\u{7}', '\u{8}', '\u{9b}']);
        assert!(text.contains("evil") && !is_raw, "{line:?}: {text:?}");
    }
}
