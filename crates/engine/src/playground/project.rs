//! Treats the page's tabs as a project: which are compiled, how they find each other, and how nvcc would build them.

use crate::{Document, File, Includes};

const SOURCE_ENDINGS: [&str; 5] = [".cu", ".cpp", ".cc", ".cxx", ".c"];

/// The libraries that nvcc must be told to link, by the header that gives each away.
const LIBRARIES: [(&str, &str); 3] = [("cublas", "-lcublas"), ("cufft", "-lcufft"), ("curand.h", "-lcurand")];

pub struct Project<'a> {
    files: &'a [File],
    /// The translation units; the one with `main` is first.
    pub roots: Vec<File>,
    /// Other programs, which have a `main` of their own.
    pub left_out: Vec<String>,
}

impl<'a> Project<'a> {
    pub fn new(files: &'a [File]) -> Self {
        let is_included = |file: &File| {
            let mut others = files.iter().filter(|other| other.name != file.name);
            others.any(|other| includes(other).any(|name| last_part(name) == last_part(&file.name)))
        };
        let is_source = |file: &&File| SOURCE_ENDINGS.iter().any(|ending| file.name.to_lowercase().ends_with(ending));
        let sources = files.iter().filter(is_source).filter(|file| !is_included(file));
        let (programs, parts): (Vec<_>, Vec<_>) = sources.partition(|file| defines_main(file));
        let mut roots: Vec<_> = programs.first().into_iter().chain(&parts).map(|&file| file.clone()).collect();
        if roots.is_empty() {
            roots.extend(files.first().cloned());
        }
        Self { files, roots, left_out: programs.iter().skip(1).map(|file| file.name.clone()).collect() }
    }

    /// The first root's name without its folder and ending.
    pub fn program_name(&self) -> &str {
        let name = self.roots.first().map_or("", |root| last_part(&root.name));
        name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or("program")
    }

    /// Shell lines that build and run the downloaded files.
    pub fn commands(&self, document: &Document) -> String {
        let program = format!("./{}", self.program_name());
        let mut build: Vec<_> = ["nvcc", "-arch=native", "-o", &program].map(String::from).into();
        build.extend((self.roots.len() > 1).then(|| "-rdc=true".into()));
        let mut folders: Vec<_> =
            self.files.iter().filter(|file| !self.roots.contains(file)).map(|file| folder(&file.name)).collect();
        folders.sort_unstable();
        folders.dedup();
        build.extend(folders.iter().filter(|folder| !folder.is_empty()).map(|folder| format!("-I{folder}")));
        // A name that starts with a dash would be read as an option.
        build.extend(
            self.roots
                .iter()
                .map(|root| if root.name.starts_with('-') { format!("./{}", root.name) } else { root.name.clone() }),
        );
        let uses = |header: &str| self.files.iter().flat_map(includes).any(|name| name.starts_with(header));
        build.extend(LIBRARIES.iter().filter(|(header, _)| uses(header)).map(|(_, flag)| flag.to_string()));
        let run = [vec![program], document.arguments.clone()].concat();
        [build, run].map(|words| words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")).join("\n")
    }
}

impl Includes for Project<'_> {
    /// The tab at that path, or else one with the same last part: `"../common/book.h"` finds `book.h`.
    fn find(&mut self, name: &str, angled: bool, from: &str) -> Option<File> {
        let mut path: Vec<_> = folder(from).split('/').filter(|part| !part.is_empty()).collect();
        for part in name.split(['/', '\\']) {
            match part {
                ".." => drop(path.pop()),
                "." | "" => {}
                _ => path.push(part),
            }
        }
        let path = path.join("/");
        // `<sys/time.h>` does not mean a tab called `time.h`.
        let by_last_part = |file: &&File| last_part(&file.name) == if angled { name } else { last_part(name) };
        self.files.iter().find(|file| file.name == path).or_else(|| self.files.iter().find(by_last_part)).cloned()
    }
}

pub fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn includes(file: &File) -> impl Iterator<Item = &str> {
    file.text.lines().filter_map(|line| {
        let directive = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        directive.split(['"', '<', '>']).nth(1)
    })
}

fn defines_main(file: &File) -> bool {
    file.text.lines().any(|line| {
        let head = line.split('(').next().unwrap_or_default();
        matches!(head.split_whitespace().collect::<Vec<_>>()[..], ["int" | "void", "main"] | ["main"])
    })
}

fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "_-./=+,:".contains(letter));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(pairs: &[(&str, &str)]) -> Vec<File> {
        pairs.iter().map(|&(name, text)| File { name: name.into(), text: text.into() }).collect()
    }

    #[test]
    fn the_first_program_is_linked_with_the_files_that_nothing_includes() {
        let files = files(&[
            ("util.cu", ""),
            ("a.cu", "#include \"kernel.cu\"\nint main() {}"),
            ("kernel.cu", ""),
            ("b.cu", "int main (void) {}"),
            ("book.h", ""),
        ]);
        let project = Project::new(&files);
        assert_eq!(project.roots.iter().map(|root| &*root.name).collect::<Vec<_>>(), ["a.cu", "util.cu"]);
        assert_eq!(project.left_out, ["b.cu"]);
    }

    #[test]
    fn an_include_finds_its_path_or_else_its_last_part() {
        let files = files(&[("one/util.h", ""), ("two/util.h", ""), ("book.h", ""), ("time.h", "")]);
        let mut project = Project::new(&files);
        let mut find = |name, angled| project.find(name, angled, "two/src/a.cu").map(|file| file.name);
        assert_eq!(find("../util.h", false).unwrap(), "two/util.h");
        assert_eq!(find("../common/book.h", false).unwrap(), "book.h");
        assert_eq!(find("sys/time.h", true), None);
    }

    #[test]
    fn names_and_arguments_stay_text_in_the_commands() {
        let document = Document {
            arguments: vec!["64".into(), "it's $HOME".into()],
            ..Document::of(files(&[("a; b.cu", "#include <cublas_v2.h>"), ("inc/x.h", "")]))
        };
        assert_eq!(
            Project::new(&document.files).commands(&document),
            "nvcc -arch=native -o './a; b' -Iinc 'a; b.cu' -lcublas\n'./a; b' 64 'it'\\''s $HOME'"
        );
    }
}
