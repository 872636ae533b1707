//! The committed header.

use std::fs;

use jostle::internal::C_HEADER;

use crate::support::{compiler, library, scratch, source};

#[test]
fn the_committed_header_is_the_generated_one() {
    let committed = fs::read_to_string(source("include/jostle.h")).unwrap();
    let fresh = scratch("header").join("jostle.h");
    fs::write(&fresh, C_HEADER).unwrap();
    assert!(
        committed.lines().eq(C_HEADER.lines()),
        "the header is out of date: cp {} include/",
        fresh.display()
    );
}

/// cbindgen writes out every public constant that it finds, even one that is only Rust's.
#[test]
fn every_macro_has_the_prefix() {
    let names = C_HEADER.lines().filter_map(|line| line.strip_prefix("#define "));
    let bare: Vec<_> = names.filter(|name| !name.to_uppercase().starts_with("JOSTLE_")).collect();
    assert_eq!(bare, [""; 0]);
}

#[test]
fn a_header_of_one_number_type_does_not_link_with_the_other_library() {
    let folder = scratch("mixed");
    let main = folder.join("main.c");
    let code =
        "#include \"jostle.h\"\nint main(void) { return (int)jostle_world_init(0, 0, 0, 0); }\n";
    fs::write(&main, code).unwrap();
    for (header, other) in [("f32", "fixed"), ("fixed", "f32")] {
        let link = |math| {
            let mut cc = compiler(header);
            cc.arg(&main).arg(library(math, &folder)).arg("-o").arg(folder.join("main"));
            cc.output().unwrap()
        };
        assert!(link(header).status.success());
        let mixed = link(other);
        assert!(!mixed.status.success());
        assert!(
            String::from_utf8_lossy(&mixed.stderr).contains(&format!("jostle_world_init_{header}"))
        );
    }
}
