//! `warpglass link`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use engine::{Document, File, Severity};

use crate::arguments::LinkArguments;
use crate::files::Disk;
use crate::text::printable;
use crate::{Failure, diagnostics};

pub fn link(arguments: &LinkArguments) -> Result<(), Failure> {
    let mut disk = Disk::default();
    let files = relative_to_common_folder(disk.read_all(&arguments.files)?);
    let fragment = engine::link::encode(&Document { files, ..arguments.gpu.document()? })?;
    for (_, note) in disk.encoding_notes() {
        diagnostics::say(Severity::Note, &note)?;
    }
    let page = printable(arguments.base.split('#').next().unwrap_or_default());
    Ok(writeln!(io::stdout(), "{page}{fragment}")?)
}

/// Includes between the files still resolve, and the link tells nothing of the folders above them.
fn relative_to_common_folder(files: Vec<File>) -> Vec<File> {
    let locate = |file: &File| {
        let path = Path::new(&file.name);
        // Only the folder is resolved: a symbolic link keeps the name by which it is included.
        let folder = Path::new(".").join(path).parent().and_then(|folder| folder.canonicalize().ok());
        folder.unwrap_or_default().join(path.file_name().unwrap_or_default())
    };
    let paths: Vec<PathBuf> = files.iter().map(locate).collect();
    let mut folders = paths.first().into_iter().flat_map(|first| first.ancestors().skip(1));
    let common = folders.find(|folder| paths.iter().all(|path| path.starts_with(folder)));
    let depth = common.map_or(0, |folder| folder.iter().count());
    let name = |path: &Path| path.iter().skip(depth).map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    files.into_iter().zip(&paths).map(|(file, path)| File { name: name(path), ..file }).collect()
}
