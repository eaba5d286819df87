//! Reads a folder of submissions. The judge sees only the files that are read here, and no link is followed, so an
//! `#include` cannot reach another student's work or anything else on the disk.

use std::fs;
use std::path::{Path, PathBuf};

use base::{Message, message};
use engine::File;
use engine::course::Exercise;
use engine::limits::{LINK_FILES, SOURCE_BYTES};
use walkdir::WalkDir;

use crate::files::{cannot_read, is_source, read_text};

/// What macOS, Windows and CMake leave in a folder. CMake's holds programs of its own.
const LITTER: [&str; 4] = ["__MACOSX", "Thumbs.db", "desktop.ini", "CMakeFiles"];

/// In the order of their names, without the command's own files. A file in the folder's place is the only one.
pub fn list(folder: &Path, ours: &[&Path]) -> Result<Vec<PathBuf>, Message> {
    if folder.is_file() {
        return Ok(vec![folder.into()]);
    } else if let Ok(false) = folder.try_exists() {
        return Err(message!("cli-no-such-folder", path = folder.display().to_string()));
    }
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| cannot_read(folder, &error))?;
    let ours: Vec<_> = ours.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let is_ours = |path: &Path| !path.is_symlink() && path.canonicalize().is_ok_and(|real| ours.contains(&real));
    paths.retain(|path| !is_hidden(path) && !is_ours(path));
    paths.sort();
    if paths.is_empty() { Err(message!("cli-no-submissions", path = folder.display().to_string())) } else { Ok(paths) }
}

/// A folder's ends in a slash, which also keeps a spreadsheet from taking a student's number for a quantity.
pub fn name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if path.is_dir() { format!("{name}/") } else { name.into() }
}

/// A single file stands for the starter's first, and the starter's other files come with it.
pub fn read(path: &Path, exercise: &Exercise) -> Result<Vec<File>, Message> {
    let entries = WalkDir::new(path).follow_root_links(false).sort_by_file_name().into_iter();
    let (mut files, mut bytes) = (Vec::new(), 0);
    for entry in entries.filter_entry(|entry| !is_hidden(entry.path())) {
        let entry = entry.map_err(|error| cannot_read(path, &error.into()))?;
        if entry.file_type().is_file() && entry.depth() == 0 && !is_source(path) {
            return Err(message!("cli-submission-not-source"));
        } else if !entry.file_type().is_file() || !is_source(entry.path()) {
            continue;
        }
        let text = read_text(entry.path())?;
        bytes += text.len();
        if files.len() == LINK_FILES || bytes > SOURCE_BYTES {
            return Err(message!("cli-submission-too-large", files = LINK_FILES, size = SOURCE_BYTES >> 20));
        }
        if entry.depth() == 0 {
            let mut files = exercise.starter.clone();
            files[0].text = text;
            return Ok(files);
        }
        let parts: Vec<_> = entry.path().iter().skip(path.iter().count()).map(|part| part.to_string_lossy()).collect();
        files.push(File { name: parts.join("/"), text });
    }
    if files.is_empty() { Err(message!("cli-submission-empty")) } else { Ok(files) }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with('.') || LITTER.iter().any(|litter| name == *litter))
}
