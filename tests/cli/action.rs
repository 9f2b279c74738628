//! The action's download of a release, from a folder that is laid out as GitHub's are.

use std::process::Command;

use crate::folder::TestFolder;

const RELEASE: &str = "owner/sokotool/releases/download/v1.2.3";

fn released() -> TestFolder {
    let folder = TestFolder::with(&format!("{RELEASE}/sokotool"), "the program");
    let pack = "tar -czf sokotool-x86_64-unknown-linux-musl.tar.gz sokotool && sha256sum -- sokotool* > SHA256SUMS";
    assert!(Command::new("bash").args(["-c", pack]).current_dir(folder.path(RELEASE)).status().unwrap().success());
    folder
}

/// Whether the program was installed, and what was printed.
fn download(folder: &TestFolder, tag: &str, processor: &str) -> (bool, String) {
    let output = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.github/download.sh"))
        .arg(folder.path("bin"))
        .envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", processor), ("REPOSITORY", "owner/sokotool"), ("TAG", tag)])
        .env("GITHUB_SERVER_URL", format!("file://{}", folder.path("").display()))
        .output()
        .unwrap();
    assert_eq!(output.status.success(), folder.path("bin/sokotool").exists());
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn only_a_release_for_this_runner_is_installed() {
    let folder = released();
    for (tag, processor) in [("main", "X64"), ("v1.2.4", "X64"), ("v1.2.3", "ARM64"), ("v1.2.3", "X86")] {
        assert_eq!(download(&folder, tag, processor), (false, String::new()), "{tag} {processor}");
    }
    assert!(download(&folder, "v1.2.3", "X64").0);
    assert_eq!(folder.text("bin/sokotool"), "the program");
}

#[test]
fn a_wrong_checksum_installs_nothing() {
    for sums in [format!("{}  sokotool-x86_64-unknown-linux-musl.tar.gz\n", "0".repeat(64)), String::new()] {
        let folder = released().and(&format!("{RELEASE}/SHA256SUMS"), sums);
        let (is_installed, printed) = download(&folder, "v1.2.3", "X64");
        assert!(!is_installed && printed.contains("checksum"), "{printed}");
    }
}
