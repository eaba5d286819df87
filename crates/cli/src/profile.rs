//! `warpglass profile`: the facts of the page's Profile tab as tables, for people to read.

use std::fmt::Display;
use std::io::{self, Write};

use base::{Message, message};
use engine::Profiler;
use engine::limits::LAUNCHES_KEPT;
use engine::model::{Caption, CountersView, LaunchProfile, OperationKind, ProfileView, Shares, TimelineView};

use crate::Failure;
use crate::arguments::ProfileArguments;
use crate::run::Job;
use crate::text::{printable, word};

/// Of the device's operations, and of the kernels that are described.
const MOST_OPERATIONS: usize = 24;
const MOST_KERNELS: usize = 8;

/// Runs the program as `warpglass run` does, and returns the same exit code.
pub fn profile(arguments: &ProfileArguments) -> Result<i32, Failure> {
    let job = Job::new(&arguments.program, engine::Mode::Profile)?;
    let (code, session) = job.act_as_program()?;
    let Some(session) = session else { return Ok(code) };
    let profiler = session.profiler(&job.compilation);
    let families = profiler.families();
    let numbers: Vec<_> = match arguments.launch {
        Some(number) => vec![number.get() - 1],
        None => families.iter().take(MOST_KERNELS).map(|family| family.longest).collect(),
    };
    let describe = |&number: &usize| {
        let missing = || {
            let (number, count) = ((number + 1).to_string(), session.launch_count());
            message!("cli-profile-no-launch", number = number, count = count, kept = LAUNCHES_KEPT)
        };
        profiler.launch(number).ok_or_else(missing)
    };
    let launches = numbers.iter().map(describe).collect::<Result<Vec<_>, _>>()?;
    let mut page = Page::default();
    page.program(profiler, numbers.first().copied());
    launches.iter().for_each(|launch| page.launch(launch));
    if arguments.launch.is_none() && families.len() > MOST_KERNELS {
        page.heading(&message!("cli-profile-more-kernels", count = families.len() - MOST_KERNELS));
    }
    io::stdout().write_all(page.0.as_bytes())?;
    Ok(code)
}

/// A terminal has no bold, and no use for a space that does not break.
fn plain(message: &Message) -> String {
    printable(&word(message)).replace("**", "").replace('\u{a0}', " ")
}

fn figure(value: f64, is_modelled: bool) -> String {
    if is_modelled { format!("≈ {value}") } else { value.to_string() }
}

#[derive(Default)]
struct Page(String);

impl Page {
    fn line(&mut self, text: impl Display) {
        self.0 += &format!("{text}\n");
    }

    fn heading(&mut self, heading: &Message) {
        self.line(format!("\n{}", plain(heading)));
    }

    fn caption(&mut self, caption: &Caption) {
        self.heading(&caption.verdict);
        self.line(plain(&caption.detail));
    }

    /// `sides` has a `<` or a `>` for each column.
    fn table(&mut self, sides: &str, rows: impl IntoIterator<Item = Vec<String>>) {
        let rows: Vec<_> = rows.into_iter().collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..sides.len()).map(width).collect();
        for row in &rows {
            let cell = |((text, side), &width): ((&String, char), &usize)| match side {
                '<' => format!("  {text:<width$}"),
                _ => format!("  {text:>width$}"),
            };
            self.line(row.iter().zip(sides.chars()).zip(&widths).map(cell).collect::<String>().trim_end());
        }
    }

    fn shares(&mut self, shares: &Shares) {
        self.caption(&shares.caption);
        self.table("<<", shares.rows.iter().map(|row| vec![plain(&row.name), plain(&row.figure)]));
    }

    fn program(&mut self, profiler: Profiler<'_>, selected: Option<usize>) {
        let ProfileView { caption, timeline, bandwidth, advice, no_advice, .. } =
            profiler.view(selected.map(|number| (number, [0; 3])));
        if timeline.tracks.len() == 1 {
            return self.heading(&message!("cli-profile-nothing"));
        }
        self.heading(&message!("cli-profile-caveat"));
        self.caption(&caption);
        self.timeline(&timeline);
        self.shares(&bandwidth);
        self.heading(&no_advice.unwrap_or(message!("advice-heading")));
        for (number, advice) in (1..).zip(advice) {
            let place =
                advice.range.map(|range| format!("{}:{}: ", printable(&range.file), range.line)).unwrap_or_default();
            self.line(format!("{number:>3}. {place}{} ({})", plain(&advice.action), plain(&advice.gain)));
            self.line(format!("     {}", plain(&advice.evidence)));
        }
    }

    fn timeline(&mut self, timeline: &TimelineView) {
        let mut bars: Vec<_> =
            timeline.tracks.iter().flat_map(|track| track.bars.iter().map(move |bar| (track, bar))).collect();
        bars.retain(|(_, bar)| timeline.operations[bar.operation as usize].kind >= OperationKind::Copy);
        bars.sort_by(|(_, one), (_, other)| one.start.total_cmp(&other.start));
        let head = [message!("cli-profile-start"), message!("cli-profile-track"), message!("cli-profile-operation")];
        let rows = bars.iter().take(MOST_OPERATIONS).map(|(track, bar)| {
            let detail = &timeline.operations[bar.operation as usize].detail;
            vec![format!("{:.1}", (bar.start - timeline.origin) / 1e3), plain(&track.name), plain(detail)]
        });
        self.table("><<", std::iter::once(head.iter().map(plain).collect()).chain(rows));
        let more = bars.len().checked_sub(MOST_OPERATIONS).filter(|&count| count > 0);
        for note in more.map(|count| message!("cli-profile-more", count = count)).iter().chain(&timeline.note) {
            self.line(format!("  {}", plain(note)));
        }
    }

    fn launch(&mut self, launch: &LaunchProfile) {
        let title = plain(&message!("cli-profile-launch", title = launch.title.clone(), time = launch.time.clone()));
        self.line(format!("\n{title}\n{}", "=".repeat(title.chars().count())));
        self.shares(&launch.causes);
        self.caption(&launch.waves.caption);

        let occupancy = &launch.occupancy;
        self.caption(&occupancy.caption);
        self.line(plain(&occupancy.chart_caption.verdict));
        let source = match occupancy.is_registers_set {
            true => message!("occupancy-registers-set"),
            false => message!("occupancy-registers-estimated"),
        };
        self.line(plain(&message!("cli-profile-registers", registers = occupancy.registers, source = source)));
        self.line(plain(&occupancy.resources));
        self.line(plain(&message!("occupancy-limits")));
        let mark = |is_limiter| if is_limiter { plain(&message!("occupancy-limiter")) } else { String::new() };
        self.table(
            "<><",
            occupancy.limits.iter().map(|it| vec![plain(&it.name), it.blocks.to_string(), mark(it.is_limiter)]),
        );

        self.caption(&launch.roofline.caption);
        self.caption(&launch.warps.crowds[launch.warps.actual as usize].caption);
        self.caption(&launch.spaces.caption);
        let head = [message!("cli-profile-space"), message!("cli-profile-read"), message!("cli-profile-written")];
        let links = launch.spaces.spaces.iter().chain(&launch.spaces.levels);
        let rows = links.map(|link| [&link.name, &link.read, &link.written].map(plain).into());
        self.table("<>>", std::iter::once(head.iter().map(plain).collect()).chain(rows));
        self.counters(&launch.counters);
    }

    /// Leaves out what is zero.
    fn counters(&mut self, view: &CountersView) {
        self.caption(&view.caption);
        let head = [message!("counters-line"), message!("counters-time"), message!("cli-profile-code")];
        let code = |text: &str| printable(&text.replace('\t', " "));
        let lines =
            view.lines.iter().map(|line| vec![line.line.to_string(), format!("{}%", line.percent), code(&line.code)]);
        self.table(">><", std::iter::once(head.iter().map(plain).collect()).chain(lines));
        self.line("");
        let head = [
            message!("counters-counter"),
            message!("counters-launch"),
            message!("counters-metric"),
            message!("cli-profile-by-line"),
        ];
        let rows = view.counters.iter().enumerate().filter(|(_, counter)| counter.value > 0.0).map(|(at, counter)| {
            let lines = view.lines.iter().filter(|line| line.values[at] > 0.0);
            let by_line: Vec<_> = lines.map(|line| format!("{}: {}", line.line, line.values[at])).collect();
            vec![
                plain(&counter.name),
                figure(counter.value, counter.is_modelled),
                counter.metric.clone(),
                by_line.join(", "),
            ]
        });
        self.table("<><<", std::iter::once(head.iter().map(plain).collect()).chain(rows));
    }
}
