use std::{fs, io::Write};

use emberwake_files::{Draft, write_whole};

#[test]
fn a_draft_has_no_name_that_a_killed_program_could_leave_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.gif");
    fs::write(&path, "precious").unwrap();
    let mut draft = Draft::of(&path).unwrap();
    draft.write_all(&[7; 100_000]).unwrap();
    // Windows deletes it when its program ends.
    assert!(cfg!(windows) || fs::read_dir(&folder).unwrap().count() == 1);
    assert_eq!(fs::read(&path).unwrap(), b"precious");
    draft.publish().unwrap();
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (vec![7; 100_000], 1));
}

#[cfg(unix)]
#[test]
fn of_files_that_belong_together_none_is_replaced_if_one_cannot_be() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let paths = folders.each_ref().map(|folder| folder.path().join("old"));
    fs::write(&paths[0], "precious").unwrap();
    let drafts = paths.each_ref().map(|path| Draft::of(path).unwrap());
    fs::remove_dir(&folders[1]).unwrap();
    assert!(Draft::publish_together(drafts).is_err());
    assert_eq!((fs::read(&paths[0]).unwrap(), fs::read_dir(&folders[0]).unwrap().count()), (b"precious".into(), 1));
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut permissions = file.as_file().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    assert!(write_whole(&file, "new").unwrap_err().to_string().ends_with("it is read-only"));
}
