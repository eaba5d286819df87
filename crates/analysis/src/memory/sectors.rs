//! A global request: its sectors, and why it needs that many.

use base::{Message, message};
use gpus::Cost;

use super::pattern::{Pattern, different};
use super::shape::Shape;
use super::{Explained, cost, heading, kind, plan};
use crate::focus::{Focus, Placed};
use crate::model::{GlobalRequest, Sector, SectorTarget, ViewOptions};
use crate::observe::{Request, has};

pub fn explain(
    focus: &Focus<'_>,
    options: &ViewOptions,
    placed: &Placed<'_>,
    selected: bool,
) -> Explained<GlobalRequest> {
    let (gpu, request) = (focus.layout.gpu, placed.request);
    let (size, sector_bytes) = (request.site.size, gpu.sector_bytes);
    let addresses = different(&request.addresses, request.good());
    let mut starts: Vec<u64> = Vec::new();
    let mut sectors: Vec<Sector> = Vec::new();
    for group in addresses.chunk_by(|a, b| a / sector_bytes == b / sector_bytes) {
        let start = group[0] / sector_bytes * sector_bytes;
        let new_line = starts.last().is_some_and(|last| last / gpu.cache_line_bytes != start / gpu.cache_line_bytes);
        let cache_line = sectors.last().map_or(0, |last| last.cache_line) + u32::from(new_line);
        let runs =
            group.chunk_by(|a, b| b - a == size).map(|run| [(run[0] - start) as u32, run.len() as u32 * size as u32]);
        sectors.push(Sector { used: runs.collect(), cache_line });
        starts.push(start);
    }
    let target = |lane: usize| {
        let address = has(request.good(), lane).then(|| request.addresses[lane])?;
        let sector = starts.partition_point(|&start| start <= address) - 1;
        Some(SectorTarget { sector: sector as u32, byte: (address % sector_bytes) as u32 })
    };

    let shape = Shape::of(focus, options, placed);
    let (useful, moved) = (addresses.len() as u64 * size, starts.len() as u64 * sector_bytes);
    let lines = sectors.last().map_or(0, |last| last.cache_line + 1);
    let percent = (1000.0 * useful as f64 / moved.max(1) as f64).round() / 10.0;
    let Diagnosis { title, verdict, advice } = diagnose(focus, request, shape.as_ref(), &addresses);
    let drawing = GlobalRequest {
        heading: heading(focus, placed, selected, title),
        sector_bytes: sector_bytes as u32,
        width: size as u32,
        targets: (0..focus.layout.width()).map(target).collect(),
        sectors,
        useful_bytes: useful as u32,
        wasted_bytes: (moved - useful) as u32,
        sector_note: message!("sectors-note", bytes = sector_bytes, count = sector_bytes / size),
        spacing: spacing(focus, &starts, lines, shape.is_some()),
        ends: shape.as_ref().map(|shape| {
            [0, starts.len() - 1].map(|sector| message!("sectors-at", byte = starts[sector] - shape.array.start))
        }),
        summary: message!("sectors-summary", sectors = starts.len(), lines = lines, percent = percent),
        map: shape.as_ref().map(|shape| plan::map(focus, request, shape, &starts)),
    };
    Explained { drawing, verdict, advice }
}

/// What lies between the sectors that are drawn side by side.
fn spacing(focus: &Focus<'_>, starts: &[u64], lines: u32, one_array: bool) -> Message {
    let gpu = focus.layout.gpu;
    let gaps: Vec<u64> = starts.windows(2).map(|pair| pair[1] - pair[0]).collect();
    if gaps.iter().all(|&gap| gap == gpu.sector_bytes) {
        message!("sectors-adjacent", lines = lines, bytes = gpu.cache_line_bytes)
    } else if one_array && gaps.iter().all(|&gap| gap == gaps[0]) {
        message!("sectors-spaced", bytes = gaps[0])
    } else {
        message!("sectors-apart")
    }
}

struct Diagnosis {
    title: Message,
    verdict: Message,
    advice: Option<Message>,
}

fn diagnose(focus: &Focus<'_>, request: &Request, shape: Option<&Shape>, addresses: &[u64]) -> Diagnosis {
    let Cost { units, ideal } = cost(focus, request);
    let (kind, size) = (kind(request), request.site.size);
    let pattern = Pattern::of(&request.addresses, request.good(), size);
    if units == ideal {
        return efficient(focus, request, pattern, addresses.len());
    }
    let sector = focus.layout.gpu.sector_bytes;
    let element = focus.element_size(&request.site);
    let lanes = request.good().count_ones();
    let (title, cause, advice) = match pattern {
        _ if shape.is_none() => (message!("title-arrays", kind = kind), message!("cause-arrays", kind = kind), None),
        Pattern::Contiguous { start } => (
            message!("title-offset", kind = kind),
            message!("cause-offset", bytes = start % sector),
            Some(message!("advice-offset", bytes = sector)),
        ),
        Pattern::Holes => (message!("title-holes", kind = kind), message!("cause-holes", lanes = lanes), None),
        Pattern::Strided { bytes, .. } if bytes == element => (
            if request.site.scalar.is_some() {
                message!("title-member", kind = kind)
            } else {
                message!("title-piece", kind = kind, size = size)
            },
            message!("cause-struct", kind = kind, size = size, element = element),
            Some(message!("advice-struct")),
        ),
        Pattern::Strided { bytes, all } => {
            let down_a_column = shape.and_then(Shape::row_length).is_some_and(|row| row * element == bytes);
            (
                if units == lanes {
                    message!("title-strided-apart", kind = kind)
                } else {
                    message!("title-strided", kind = kind)
                },
                if all {
                    message!("cause-strided", kind = kind, bytes = bytes)
                } else {
                    message!("cause-mostly-strided", kind = kind, bytes = bytes)
                },
                Some(if down_a_column { message!("advice-column") } else { message!("advice-strided") }),
            )
        }
        Pattern::Runs { runs } => {
            let mut starts = addresses.chunk_by(|a, b| b - a == size).map(|run| run[0]);
            let title = message!("title-runs", kind = kind, runs = runs);
            if starts.any(|start| start % sector != 0) {
                (
                    title,
                    message!("cause-runs-offset", kind = kind, runs = runs),
                    Some(message!("advice-runs", bytes = sector)),
                )
            } else {
                (title, message!("cause-runs-short", kind = kind, runs = runs), None)
            }
        }
        Pattern::Groups { addresses } => (
            message!("title-groups", kind = kind, addresses = addresses),
            message!("cause-groups", kind = kind, addresses = addresses),
            None,
        ),
        _ => (message!("title-scattered", kind = kind), message!("cause-scattered", kind = kind), None),
    };
    Diagnosis {
        title,
        verdict: message!("sectors-costly", kind = kind, sectors = units, ideal = ideal, cause = cause),
        advice,
    }
}

/// For a request that touches no more sectors than its bytes need.
fn efficient(focus: &Focus<'_>, request: &Request, pattern: Pattern, elements: usize) -> Diagnosis {
    let (kind, lanes, sectors) = (kind(request), request.good().count_ones(), cost(focus, request).units);
    let bytes = elements as u64 * request.site.size;
    let coalesced = message!("sectors-coalesced", kind = kind, lanes = lanes, bytes = bytes, sectors = sectors);
    let (title, verdict) = match pattern {
        Pattern::Empty => (message!("title-empty"), message!("title-empty")),
        Pattern::OneLane => {
            (message!("title-one-lane", kind = kind), message!("sectors-one-lane", kind = kind, bytes = bytes))
        }
        Pattern::Broadcast => {
            (message!("title-same", kind = kind), message!("sectors-same", kind = kind, lanes = lanes))
        }
        Pattern::Contiguous { .. } if elements < lanes as usize => {
            (message!("title-sharing", kind = kind, elements = elements), coalesced)
        }
        Pattern::Contiguous { .. } if lanes < focus.layout.gpu.warp_width => {
            (message!("title-partial", kind = kind, lanes = lanes), coalesced)
        }
        Pattern::Contiguous { .. } => (message!("title-coalesced", kind = kind), coalesced),
        Pattern::Runs { runs } => (message!("title-coalesced-runs", kind = kind, runs = runs), coalesced),
        _ => (message!("title-packed", kind = kind), coalesced),
    };
    Diagnosis { title, verdict, advice: None }
}
