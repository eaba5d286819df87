//! The command line as packaged crates, and as something to install.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::process::{Run, command, installed, root, stage};

const COMMAND: &str = "warpglass-cli";

struct Package {
    name: String,
    source: PathBuf,
    unpacked: PathBuf,
}

/// Packages every crate, and looks for files that one needs and lacks. It compiles nothing.
pub fn check() -> Result<()> {
    stage("Check the packages", || {
        let packages = unpack(&root().join("target/packaged"))?;
        let faults = packages.iter().map(faults).collect::<Result<Vec<_>>>()?.concat();
        ensure!(faults.is_empty(), "some crates do not package whole:\n{}", faults.join("\n"));
        Ok(())
    })
}

/// Installs the command outside the checkout in both ways, and runs it there.
pub fn try_installing() -> Result<()> {
    let scratch = std::env::temp_dir().join(format!("warpglass-install-{}", std::process::id()));
    let packages = unpack(&scratch)?;
    let own = packages.iter().find(|package| package.name == COMMAND).context("the command has no package")?;
    let mut from_packages = vec!["--path".into(), own.unpacked.display().to_string()];
    for Package { name, unpacked, .. } in packages.iter().filter(|package| package.name != COMMAND) {
        from_packages.push(format!("--config=patch.crates-io.{name}.path='{}'", unpacked.display()));
    }
    let from_git = vec!["--git".into(), format!("file://{}", root().display()), "--locked".into(), COMMAND.into()];
    let program = root().join("tests/language/std_vector.cu");
    fs::copy(&program, scratch.join("a.cu"))?;
    for (way, arguments) in [("the packages", from_packages), ("the last commit", from_git)] {
        stage(&format!("Install from {way}"), || {
            let mut cargo = installed("cargo")?;
            cargo.args(["install", "--debug", "--force", "--root"]).arg(&scratch).args(arguments);
            cargo.arg("--target-dir").arg(root().join("target/installed"));
            cargo.env("CARGO_PROFILE_DEV_DEBUG", "0").env("CARGO_INCREMENTAL", "0").current_dir(&scratch).run()?;
            let printed = command(scratch.join("bin/warpglass")).args(["run", "a.cu"]).current_dir(&scratch).read()?;
            ensure!(printed == fs::read_to_string(program.with_extension("out"))?, "it printed:\n{printed}");
            Ok(())
        })?;
    }
    Ok(fs::remove_dir_all(scratch)?)
}

/// Those that can be published.
fn unpack(folder: &Path) -> Result<Vec<Package>> {
    installed("cargo")?.args(["package", "--workspace", "--no-verify", "--allow-dirty", "--quiet"]).run()?;
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    let metadata = installed("cargo")?.args(["metadata", "--no-deps", "--format-version=1"]).read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let text = |value: &Value| value.as_str().map(String::from).context("cargo's metadata lacks a field");
    let archives = Path::new(&text(&metadata["target_directory"])?).join("package");
    let published = metadata["packages"].as_array().into_iter().flatten().filter(|it| it["publish"].is_null());
    let unpack = |package: &Value| {
        let name = text(&package["name"])?;
        let stem = format!("{name}-{}", text(&package["version"])?);
        installed("tar")?.arg("-xzf").arg(archives.join(format!("{stem}.crate"))).current_dir(folder).run()?;
        let source = Path::new(&text(&package["manifest_path"])?).with_file_name("");
        Ok(Package { name, source, unpacked: folder.join(stem) })
    };
    published.map(unpack).collect()
}

fn faults(Package { name, source, unpacked }: &Package) -> Result<Vec<String>> {
    let mut needed = vec![unpacked.join("LICENSE")];
    for entry in walkdir::WalkDir::new(source).into_iter().filter_entry(|entry| entry.path() != source.join("tests")) {
        let entry = entry?;
        let packed = unpacked.join(entry.path().strip_prefix(source)?);
        if entry.path().extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(entry.path())?;
            needed.extend(named_files(&text, entry.file_name() == "build.rs").map(|named| {
                named.strip_prefix("$CARGO_MANIFEST_DIR/").map_or(packed.with_file_name(named), |it| unpacked.join(it))
            }));
        }
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        needed.extend((entry.file_type().is_file() && !is_hidden).then_some(packed));
    }
    let inside = unpacked.canonicalize()?;
    needed.retain(|path| !path.canonicalize().is_ok_and(|real| real.starts_with(&inside)));
    Ok(needed
        .iter()
        .map(|path| format!("  {name} lacks {}", path.strip_prefix(unpacked).unwrap_or(path).display()))
        .collect())
}

/// The paths that a source file includes, apart from its tests. In a build script, any that climb.
fn named_files(text: &str, is_build_script: bool) -> impl Iterator<Item = &str> {
    const OPENERS: [&str; 4] = ["include_str!(", "include_bytes!(", "include_dir!(", "#[path ="];
    let pieces: Vec<_> = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default().split('"').collect();
    (1..pieces.len()).filter_map(move |at| {
        let is_included = OPENERS.iter().any(|opener| pieces[at - 1].trim_end().ends_with(opener));
        let climbs = pieces[at].contains("../") && (is_build_script || pieces[at].starts_with("/../"));
        (is_included || climbs).then_some(pieces[at])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_left_out_or_lies_outside_is_a_fault() {
        let folder = tempfile::tempdir().unwrap();
        let [source, unpacked] = ["source", "unpacked"].map(|name| folder.path().join(name));
        let library = r#"include_str!("own.txt"); include_str!("../../source/src/own.txt");"#;
        let files = [("src/lib.rs", library), ("src/own.txt", ""), ("build.rs", r#"read("../web")"#)];
        for (name, text) in files.iter().chain(&[("src/ignored.rs", ""), ("tests/a.rs", "")]) {
            for folder in [&source].into_iter().chain(files.contains(&(name, text)).then_some(&unpacked)) {
                fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
                fs::write(folder.join(name), text).unwrap();
            }
        }
        let mut found = faults(&Package { name: "a".into(), source, unpacked }).unwrap();
        found.sort();
        let lacking = ["../web", "LICENSE", "src/../../source/src/own.txt", "src/ignored.rs"];
        assert_eq!(found, lacking.map(|path| format!("  a lacks {path}")));
    }
}
