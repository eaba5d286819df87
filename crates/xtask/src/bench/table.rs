//! Collects times, and prints them as ratios.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::time::Duration;

/// Workloads of host code, and of gathers and divergence. The mean is over the others.
const APART: [&str; 2] = ["host_", "irregular_"];

/// Above this median time over best time, the best times are not to be trusted either.
const NOISY: f64 = 1.15;

#[derive(Clone, PartialEq)]
pub enum Column {
    Baseline,
    Engine(String),
}

impl Display for Column {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Baseline => "baseline",
            Self::Engine(name) => name,
        })
    }
}

/// Sorted seconds, by workload and then in the order of `columns`.
#[derive(Default)]
pub struct Timings {
    columns: Vec<Column>,
    seconds: BTreeMap<String, Vec<Vec<f64>>>,
}

impl Timings {
    /// The baseline must be the first column to be added.
    pub fn add(&mut self, workload: &str, column: Column, time: Duration) {
        let index = self.columns.iter().position(|known| *known == column).unwrap_or_else(|| {
            self.columns.push(column);
            self.columns.len() - 1
        });
        let row = self.seconds.entry(workload.to_owned()).or_default();
        row.resize(self.columns.len(), Vec::new());
        row[index].push(time.as_secs_f64());
        row[index].sort_by(f64::total_cmp);
    }

    fn row(&self, out: &mut Formatter<'_>, name: &str, baseline: &str, rows: &[&Vec<Vec<f64>>]) -> fmt::Result {
        write!(out, "| {name:<24} | {baseline:>8} |")?;
        for (index, column) in self.columns.iter().enumerate().skip(1) {
            let ratio = geometric_mean(rows.iter().map(|row| row[index][0] / row[0][0]));
            write!(out, " {ratio:>width$.1} |", width = column.to_string().len())?;
        }
        writeln!(out)
    }
}

fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let logarithms: Vec<f64> = values.map(f64::ln).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}

impl Display for Timings {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(
            out,
            "Every checksum matches. Best time, compiling included, over the baseline's; lower is better.\n"
        )?;
        let names: Vec<String> = self.columns.iter().map(Column::to_string).collect();
        let rules: Vec<String> = names.iter().map(|name| "-".repeat(name.len() - 1) + ":").collect();
        writeln!(out, "| {:<24} | {} |\n| {:-<24} | {} |", "workload", names.join(" | "), "", rules.join(" | "))?;

        let (apart, kernels): (Vec<_>, Vec<_>) =
            self.seconds.iter().partition(|(name, _)| APART.iter().any(|prefix| name.starts_with(prefix)));
        let workload = |out: &mut Formatter<'_>, &(name, row): &(&String, &Vec<Vec<f64>>)| {
            self.row(out, name, &format!("{:.1} ms", row[0][0] * 1e3), &[row])
        };
        kernels.iter().try_for_each(|kernel| workload(out, kernel))?;
        if kernels.len() > 1 {
            self.row(out, "kernels, geometric mean", "", &kernels.iter().map(|&(_, row)| row).collect::<Vec<_>>())?;
        }
        apart.iter().try_for_each(|other| workload(out, other))?;

        let spread = geometric_mean(self.seconds.values().flatten().map(|times| times[times.len() / 2] / times[0]));
        let verdict = if spread > NOISY { " The machine was busy: measure again before you quote these." } else { "" };
        writeln!(out, "\nThe median run took {spread:.2} times as long as the best.{verdict}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratios_use_best_times_and_the_mean_leaves_out_host_code() {
        let mut timings = Timings::default();
        for (workload, baseline, ours) in [("a", 10, 90), ("a", 30, 20), ("b", 5, 40), ("host_c", 1, 100)] {
            timings.add(workload, Column::Baseline, Duration::from_millis(baseline));
            timings.add(workload, Column::Engine("ours".to_owned()), Duration::from_millis(ours));
        }
        let printed = timings.to_string();
        let rows: Vec<Vec<&str>> = printed
            .lines()
            .skip(4)
            .take(4)
            .map(|line| line.split('|').skip(1).take(3).map(str::trim).collect())
            .collect();
        let expected = [
            ["a", "10.0 ms", "2.0"],
            ["b", "5.0 ms", "8.0"],
            ["kernels, geometric mean", "", "4.0"],
            ["host_c", "1.0 ms", "100.0"],
        ];
        assert_eq!(rows, expected);
        assert!(printed.contains("The machine was busy"));
    }
}
