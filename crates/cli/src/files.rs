//! Reads the user's files from disk.

use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use base::{Message, message};
use engine::limits::COMMAND_FILE_BYTES;
use engine::{File, Includes, Problem, ProblemKind, Severity, SourceMap, Span};

#[derive(Default)]
pub struct Disk {
    include_folders: Vec<PathBuf>,
    /// By real path, so that a file reached in two ways keeps its first name and is read once.
    files: HashMap<PathBuf, File>,
    /// The names of files with bytes that are not valid in their encoding.
    garbled: Vec<String>,
    /// Why a header that exists could not be read.
    pub header_failure: Option<Message>,
}

impl Disk {
    pub fn new(include_folders: &[PathBuf]) -> Self {
        Self { include_folders: include_folders.to_vec(), ..Self::default() }
    }

    /// Leaves out a file that was named twice.
    pub fn read_all(&mut self, paths: &[PathBuf]) -> Result<Vec<File>, Message> {
        let mut files = Vec::new();
        for path in paths {
            let file = self.read(path)?;
            if !files.contains(&file) {
                files.push(file);
            }
        }
        Ok(files)
    }

    fn read(&mut self, path: &Path) -> Result<File, Message> {
        // A pipe has no real path.
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(known) = self.files.get(&real) {
            return Ok(known.clone());
        }
        let bytes = read_bytes(path)?;
        let (text, _, garbled) = encoding_rs::UTF_8.decode(&bytes);
        let file = File { name: path.display().to_string(), text: text.into_owned() };
        self.garbled.extend(garbled.then(|| file.name.clone()));
        self.files.insert(real, file.clone());
        Ok(file)
    }

    /// A note for each file that was not read faithfully.
    pub fn encoding_notes(&self) -> impl Iterator<Item = (&str, Message)> {
        self.garbled.iter().map(|name| (name.as_str(), message!("cli-not-utf8", path = name.as_str())))
    }

    /// The same notes, each pointing at the first character that was lost.
    pub fn encoding_problems(&self, sources: &SourceMap) -> Vec<Problem> {
        let place = |(name, message): (&str, Message)| {
            let (file, source) = sources.files().find(|(_, source)| !source.built_in && source.name == name)?;
            let start = source.text.find(char::REPLACEMENT_CHARACTER)? as u32;
            let span = Span { file, start, end: start + char::REPLACEMENT_CHARACTER.len_utf8() as u32 };
            Some(Problem::error(ProblemKind::Compile, span, message).with_severity(Severity::Note))
        };
        self.encoding_notes().filter_map(place).collect()
    }
}

impl Includes for Disk {
    fn find(&mut self, name: &str, angled: bool, from: &str) -> Option<File> {
        // Programs written on Windows say `#include "..\common\book.h"`.
        let name = name.replace('\\', "/");
        let beside = Path::new(from).parent().filter(|_| !angled);
        let folders = beside.into_iter().chain(self.include_folders.iter().map(PathBuf::as_path));
        let path = folders.map(|folder| folder.join(&name)).find(|path| path.is_file())?;
        self.read(&path).map_err(|failure| self.header_failure = Some(failure)).ok()
    }
}

/// Or a header, by its name.
pub fn is_source(path: &Path) -> bool {
    const ENDINGS: [&str; 10] = ["cu", "cuh", "cpp", "cc", "cxx", "c", "h", "hpp", "inc", "inl"];
    path.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub fn read_text(path: &Path) -> Result<String, Message> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path)?).0.into_owned())
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Message> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    match fs::File::open(path).and_then(|file| file.take(COMMAND_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Ok(length) if length <= COMMAND_FILE_BYTES => Ok(bytes),
        Ok(_) => Err(message!("cli-file-too-large", path = name, limit = COMMAND_FILE_BYTES >> 20)),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(message!("cli-no-such-file", path = name)),
        Err(_) if path.is_dir() => Err(message!("cli-is-folder", path = name)),
        Err(error) => Err(cannot_read(path, &error)),
    }
}

pub fn cannot_read(path: &Path, error: &io::Error) -> Message {
    message!("cli-cannot-read", path = path.display().to_string(), reason = error.to_string())
}
