//! Outputs are written whole or not at all.

use std::fs;

use jostle_bake::write_whole;

use crate::support::saved;

#[test]
fn an_old_file_is_replaced_and_never_written_into() {
    saved("a.blob", "old", |path| {
        let old = path.with_file_name("other name");
        fs::hard_link(path, &old).unwrap();
        write_whole(path, b"newer").unwrap();
        assert_eq!(
            (fs::read(path).unwrap(), fs::read(old).unwrap()),
            ("newer".into(), "old".into())
        );
        assert_eq!(path.parent().unwrap().read_dir().unwrap().count(), 2);
    });
}

#[test]
fn a_failure_names_the_output_and_leaves_nothing_behind() {
    saved("a.blob", "old", |path| {
        let folder = path.parent().unwrap();
        for output in [folder.join("missing/a.blob"), folder.join("new/"), folder.to_owned()] {
            assert_eq!(write_whole(&output, b"new").unwrap_err().file(), Some(output.as_path()));
        }
        assert_eq!(folder.read_dir().unwrap().count(), 1);
    });
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    saved("a.blob", "old", |path| {
        let (link, circle) = (path.with_file_name("link"), path.with_file_name("circle"));
        symlink("a.blob", &link).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o640)).unwrap();
        write_whole(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(path, fs::Permissions::from_mode(0o440)).unwrap();
        assert!(write_whole(&link, b"newest").unwrap_err().cause().contains("read-only"));
        assert_eq!(fs::read(path).unwrap(), b"new");

        symlink("circle", &circle).unwrap();
        assert!(write_whole(&circle, b"new").unwrap_err().cause().contains("loop"));
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_device_is_written_and_not_replaced() {
    assert!(write_whole("/dev/full", b"new").unwrap_err().cause().contains("No space"));
    assert!(!fs::metadata("/dev/full").unwrap().is_file());
}
