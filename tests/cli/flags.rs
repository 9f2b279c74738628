use crate::folder::{GOOD, TestFolder};

#[test]
fn a_flag_without_effect_draws_a_note_and_keeps_the_exit_code() {
    let folder = TestFolder::with("a.xsb", GOOD)
        .and("b.sok.json", r######"{"version":1,"levels":[{"rows":["#####","#@$.#","#####"]}]}"######);
    for (line, flag) in [
        ("check a.xsb --time-limit 1", "time-limit"),
        ("check a.xsb --memory-limit 64", "memory-limit"),
        ("check a.xsb --statistics --output-format sarif", "statistics"),
        ("check a.xsb --solve --select open-border", "solve"),
        ("check a.xsb --diff --fix", "fix"),
        ("check a.xsb --diff --deny-warnings", "deny-warnings"),
        ("check a.xsb --isolated --force-exclude", "force-exclude"),
        ("check a.xsb --stdin-filename c.xsb", "stdin-filename"),
        ("info b.sok.json --from json --legend gym", "legend"),
        ("convert a.xsb --to sok --time-limit 1", "time-limit"),
        ("convert a.xsb --to slc --rle", "rle"),
        ("convert a.xsb --to sok --same exact", "same"),
        ("convert a.xsb --to sok --sort size --work-limit 9", "work-limit"),
        ("check a.xsb --against b.sok.json --ignore duplicate-level", "against"),
        ("render a.xsb --to svg --coordinates", "coordinates"),
        ("render a.xsb -o a.svg --theme ascii", "theme"),
        ("render a.xsb --cell-size 8", "cell-size"),
        ("render a.xsb --to svg --speed 20", "speed"),
        ("render a.xsb -o picture.txt --color always", "color"),
        ("replay a.xsb rRR --stdin-filename c.xsb", "stdin-filename"),
        ("replay --batch - --output-format json", "output-format"),
        #[cfg(feature = "images")]
        ("render a.xsb -o a.png --coordinates", "coordinates"),
        #[cfg(feature = "tui")]
        ("play --legend gym", "legend"),
    ] {
        let note = format!("`--{flag}` has no effect");
        assert!(folder.expect(line, 0).err.contains(&note), "{line}");
        assert_eq!(folder.expect(&format!("{line} --quiet"), 0).err, "", "{line}");
    }
}

#[test]
fn a_flag_with_effect_draws_no_note() {
    let folder = TestFolder::with("a.xsb", GOOD);
    for line in [
        "check a.xsb --solve --time-limit 60",
        "check a.xsb --statistics --output-format github",
        "check --stdin-filename c.xsb",
        "check a.xsb - --stdin-filename c.xsb",
        "solve a.xsb --time-limit 60",
        "convert a.xsb --from xsb --legend gym --to grid",
        "convert a.xsb --from xsb --legend gym -o b.grid",
        "convert a.xsb --to sok --rle",
        "render - --coordinates --theme unicode --stdin-filename c.xsb",
        "replay a.xsb rRR --trace --output-format json",
    ] {
        let ran = folder.feed(line, GOOD);
        assert_eq!(ran.code, 0, "{line}: {}", ran.err);
        assert!(!ran.err.contains("no effect"), "{line}: {}", ran.err);
    }
}

#[test]
fn color_comes_before_the_environment_in_help_and_errors_too() {
    let folder = TestFolder::with("a.xsb", GOOD);
    let is_colored = |line: String, variable: &str| {
        let output = folder.command(&line).env_remove("NO_COLOR").env(variable, "1").output().unwrap();
        output.stdout.contains(&0x1B) || output.stderr.contains(&0x1B)
    };
    for line in ["--help", "check --help", "check --no-such-flag", "check a.xsb", "check absent.xsb"] {
        assert!(is_colored(format!("--color always {line}"), "NO_COLOR"), "{line}");
        assert!(is_colored(format!("{line} --color=always"), "NO_COLOR"), "{line}");
        assert!(!is_colored(format!("{line} --color never"), "CLICOLOR_FORCE"), "{line}");
    }
}
