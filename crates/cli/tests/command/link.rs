use engine::link::decode;

use crate::Folder;

fn files_of(link: &str, page: &str) -> Vec<(String, String)> {
    let fragment = link.strip_prefix(page).unwrap().strip_suffix('\n').unwrap();
    decode(fragment).unwrap().files.into_iter().map(|file| (file.name, file.text)).collect()
}

#[test]
fn a_link_holds_the_files_under_names_that_keep_their_layout() {
    let folder = Folder::with(&[("course/week1/a.cu", "\u{feff}// 线程\n"), ("course/common/book.h", "int x;")]);
    let file = |name: &str, text: &str| (name.to_owned(), text.to_owned());

    let one = folder.warpglass("link course/week1/a.cu");
    assert_eq!(files_of(&one.stdout, "http://127.0.0.1:8080/"), [file("a.cu", "// 线程\n")]);

    let both =
        folder.warpglass("link course/week1/a.cu course/week1/../common/book.h --base http://localhost/gpu/#old");
    let expected = [file("week1/a.cu", "// 线程\n"), file("common/book.h", "int x;")];
    assert_eq!(files_of(&both.stdout, "http://localhost/gpu/"), expected);
}
