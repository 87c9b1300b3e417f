//! Files that `export` writes, read back by the formats' own decoders.

use std::fs;

use crate::run_in;

const HOSTILE_GRAPH: &str = "a<b&c,*[x]*\n*[x]*,back\\slash\nback\\slash,a<b&c\n";

fn exported(words: &str, extension: &str, stdin: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("export {words} --output out.{extension}"), stdin).success();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    fs::read(folder.path().join(format!("out.{extension}"))).unwrap()
}

pub fn text(words: &str, extension: &str, stdin: &str) -> String {
    String::from_utf8(exported(words, extension, stdin)).unwrap()
}

#[test]
fn the_gif_of_6_queens_is_small_and_lasts_as_long_as_its_steps() {
    let bytes = exported("queens 6 --to solution:1", "gif", "");
    assert!(bytes.len() < 2_000_000, "{} bytes", bytes.len());
    let frames = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter();
    let centiseconds: u32 = frames.map(|frame| u32::from(frame.unwrap().delay)).sum();
    assert_eq!(centiseconds, 100 + 197 * 25 + 300);
}

#[test]
fn a_long_gif_is_drawn_small_and_says_so_unless_a_resolution_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (words, width, is_reduced) in [
        ("--to 500", 400, false),
        ("--to 501", 280, true),
        ("--to 1000 --every 2", 400, false),
        ("--to 501 --resolution medium", 400, false),
        ("--to 1 --resolution high", 800, false),
    ] {
        let command =
            format!("export queens 8 {words} --size 40x12 --speed 50 --force --output out.gif");
        let run = run_in(folder.path(), &command, "");
        assert_eq!(run.stderr.contains("--resolution medium"), is_reduced, "{words}");
        let file = fs::File::open(folder.path().join("out.gif")).unwrap();
        assert_eq!(gif::DecodeOptions::new().read_info(file).unwrap().width(), width, "{words}");
    }
}

#[test]
fn a_cast_plays_from_its_first_step_to_its_last() {
    for (words, first, last) in [
        ("queens 4", "step 0 of 79", "step 31 of 79"),
        ("queens 8 --from 982 --to end --every 1000", "step 982 of", "END: 92 FOUND"),
        ("queens 6 --algorithm snapshot,mrv --to 30 --size 100x30", "test 0 of", "test 30 of 894"),
        ("queens 6 --algorithm snapshot,mrv --speed 40", "test 0 of", "Solution 1: mrv took"),
        ("queens 4 --algorithm snapshot,mrv --to end", "test 0 of", "Done: mrv took"),
        ("queens 8 --to 2 --skip-rejections", "step 0 of", "step 2 of"),
        ("queens 3", "step 0 of", "END: NO SOLUTION"),
        ("queens 11 --algorithm forward --to 0.01%", "step 0 of", "paused"),
    ] {
        let (mut player, mut screens) =
            (vt100::Parser::new(30.try_into().unwrap(), 100.try_into().unwrap(), 0), Vec::new());
        for line in text(words, "cast", "").lines().skip(1) {
            let (_, _, printed): (f64, String, String) = serde_json::from_str(line).unwrap();
            assert!(!printed.contains("Too fast"), "{words}");
            player.process(printed.as_bytes());
            screens.push(player.screen().contents());
        }
        assert!(screens[1].contains(first) && screens[screens.len() - 1].contains(last), "{words}");
    }
}

#[test]
fn a_png_has_the_size_asked_for() {
    let bytes = exported("queens 8 --from 18 --panel mask --size 40x12 --theme light", "png", "");
    let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    assert_eq!(reader.info().size(), (800, 480));
}

#[test]
fn the_tree_has_a_node_for_each_placement() {
    let dot = text("queens 4", "dot", "");
    assert_eq!(["->", "peripheries=2", "dashed"].map(|mark| dot.matches(mark).count()), [60, 2, 4]);
    let so_far = text("queens 4 --from 9 --skip-rejections", "dot", "");
    assert_eq!(so_far.matches("->").count(), 2);
    let svg = text("queens 8 --panel tree", "svg", "");
    let width: f32 = svg.split('"').nth(3).unwrap().parse().unwrap();
    assert!(width < 1800.0 && svg.contains("2,056 placements"));
    assert!(
        crate::run("export queens 8 --depth 5 --output a.tex").stderr.contains("use --depth 2")
    );
}

#[test]
fn names_stay_text_in_svg_dot_and_markdown() {
    let svg = text("coloring - --from 3", "svg", HOSTILE_GRAPH);
    assert!(svg.contains("a&lt;b&amp;c") && !svg.contains("a<b"));
    let dot = text("coloring -", "dot", HOSTILE_GRAPH);
    assert!(dot.contains(r#""a<b&amp;c=1""#) && dot.contains(r#""back\\slash=3""#), "{dot}");
    let key = run_in(&std::env::temp_dir(), "quiz coloring - --answers --seed 1", HOSTILE_GRAPH)
        .success();
    let mut prose = key.lines().filter(|line| !line.starts_with("    "));
    assert!(key.contains(r"\*\[x\]\*") && prose.all(|line| !line.contains("a<b")), "{key}");
}

#[test]
fn a_file_is_replaced_only_with_force_and_never_by_a_failed_export() {
    let folder = tempfile::tempdir().unwrap();
    let (file, export) = (folder.path().join("a.gif"), |words| {
        run_in(folder.path(), &format!("export {words} --output a.gif"), "")
    });
    fs::write(&file, "mine").unwrap();
    assert!(export("queens 4").stderr.contains("--force"));
    assert!(export("queens 12 --to end --force").stderr.contains("thin it with --every 21949"));
    assert!(export("queens 32 --to end --force").stderr.contains("--every"));
    assert_eq!(fs::read(&file).unwrap(), b"mine");
    export("queens 4 --force").success();
    assert!(fs::read(&file).unwrap().starts_with(b"GIF89a"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn force_does_not_replace_a_broken_link() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("a.png");
    std::os::unix::fs::symlink("absent", &link).unwrap();
    let outcome = run_in(folder.path(), "export queens --output a.png --force", "");
    assert!(outcome.stderr.contains("name a plain file") && link.is_symlink());
}

#[test]
fn characters_that_the_font_lacks_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let outcome = run_in(folder.path(), "export coloring - --output a.png", "東 B\n");
    assert!(outcome.stderr.contains("The font lacks 東,"), "{}", outcome.stderr);
}

#[test]
#[ignore = "needs LaTeX"]
fn the_tex_of_a_tree_compiles() {
    let folder = tempfile::tempdir().unwrap();
    for (search, input) in [("queens 4 --numbers", ""), ("coloring -", HOSTILE_GRAPH)] {
        run_in(folder.path(), &format!("export {search} --output tree.tex --force"), input)
            .success();
        let mut latex = std::process::Command::new("pdflatex");
        let output =
            latex.args(["-halt-on-error", "tree.tex"]).current_dir(folder.path()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
}
