//! Each format is read back by a decoder that is not ours.

use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Modifier, Style};

use super::color::{self, Rgb};
use super::grid::{self, Part};
use super::shape::CellSize;
use super::stencil::Stencils;
use super::{Paper, Resolution, asciicast, can_draw, gif, tile, write_png, write_svg};

const PAPER: Paper = Paper { foreground: [220, 221, 222], background: [10, 20, 30] };

/// Frames away from the origin, in which styled scraps of text pile up at scattered places.
fn scribbles(size: Size, frame_count: usize) -> Vec<Buffer> {
    let scraps = ["queen ♛", "漢字", "╭─┬╱╳", "▚▄░█", "e\u{301}<&\"", "      "];
    let colors = [Color::Reset, Color::Red, Color::Rgb(9, 99, 199)];
    let modifiers = [
        Modifier::empty(),
        Modifier::BOLD,
        Modifier::DIM,
        Modifier::REVERSED | Modifier::UNDERLINED,
        Modifier::CROSSED_OUT,
    ];
    let mut state = 1_u32;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) as usize % bound
    };
    let mut frame = Buffer::empty(Rect::new(3, 2, size.width, size.height));
    let mut frames = Vec::new();
    for _ in 0..frame_count {
        for _ in 0..size.width {
            let style = Style::reset()
                .fg(colors[below(colors.len())])
                .bg(colors[below(colors.len())])
                .add_modifier(modifiers[below(modifiers.len())]);
            let x = frame.area.x + below(size.width.into()) as u16;
            let y = frame.area.y + below(size.height.into()) as u16;
            frame.set_string(x, y, scraps[below(scraps.len())], style);
        }
        frames.push(frame.clone());
    }
    frames
}

fn line(text: &str) -> Buffer {
    Buffer::with_lines([text])
}

fn raster(frame: &Buffer, cell: CellSize, steps: u8) -> Vec<Rgb> {
    let mut stencils = Stencils::new(cell, steps);
    let tiles = tile::tiles(frame, frame.area.as_size(), PAPER);
    let mut pixels = Vec::new();
    for row in tiles.chunks(frame.area.width.into()) {
        for y in 0..cell.height {
            for tile in row {
                let stencil = stencils.get(tile.mark);
                let xs = 0..cell.width;
                pixels.extend(xs.map(|x| tile.color(stencil[(y * cell.width + x) as usize])));
            }
        }
    }
    pixels
}

fn gif_raster(frame: &Buffer) -> Vec<Rgb> {
    raster_at(Resolution::Medium, frame)
}

fn raster_at(resolution: Resolution, frame: &Buffer) -> Vec<Rgb> {
    raster(frame, resolution.cell(), resolution.edge_steps())
}

fn through_gif(
    size: Size,
    frames: impl IntoIterator<Item = (Buffer, u64)>,
) -> Vec<(Vec<Rgb>, u16)> {
    through_gif_at(Resolution::Medium, size, frames)
}

/// Encodes frames with their times in milliseconds, and returns each picture shown and its delay.
fn through_gif_at(
    resolution: Resolution,
    size: Size,
    frames: impl IntoIterator<Item = (Buffer, u64)>,
) -> Vec<(Vec<Rgb>, u16)> {
    let mut output = Vec::new();
    let mut film = gif(&mut output, size, PAPER, resolution).unwrap();
    for (frame, millis) in frames {
        film.frame(&frame, Duration::from_millis(millis)).unwrap();
    }
    film.finish().unwrap();

    let mut options = ::gif::DecodeOptions::new();
    options.set_color_output(::gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(output.as_slice()).unwrap();
    assert_eq!(decoder.repeat(), ::gif::Repeat::Infinite);
    let stride = usize::from(decoder.width());
    let mut canvas = vec![[0; 3]; stride * usize::from(decoder.height())];
    let mut pictures = Vec::new();
    while let Some(image) = decoder.read_next_frame().unwrap() {
        let area = Rect::new(image.left, image.top, image.width, image.height);
        for (at, &[red, green, blue, alpha]) in area.positions().zip(image.buffer.as_chunks().0) {
            if alpha != 0 {
                canvas[usize::from(at.y) * stride + usize::from(at.x)] = [red, green, blue];
            }
        }
        pictures.push((canvas.clone(), image.delay));
    }
    pictures
}

fn gif_delays(frames: impl IntoIterator<Item = (Buffer, u64)>) -> Vec<u16> {
    let pictures = through_gif(Size::new(3, 1), frames);
    pictures.into_iter().map(|(_, delay)| delay).collect()
}

fn svg(frame: &Buffer) -> String {
    let mut output = Vec::new();
    write_svg(&mut output, frame, PAPER).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn gif_images_add_up_to_the_frames() {
    // The larger size overflows the compressor's dictionary several times.
    for (size, resolution) in [
        (Size::new(2, 2), Resolution::High),
        (Size::new(60, 12), Resolution::Medium),
        (Size::new(60, 12), Resolution::Low),
    ] {
        let frames = scribbles(size, 8);
        let mut expected: Vec<_> =
            frames.iter().map(|frame| raster_at(resolution, frame)).collect();
        let pictures =
            through_gif_at(resolution, size, frames.into_iter().map(|frame| (frame, 100)));
        let mut shown: Vec<_> = pictures.into_iter().map(|(pixels, _)| pixels).collect();
        expected.dedup();
        shown.dedup();
        assert!(shown == expected, "at {size}");
    }
}

#[test]
fn gif_merges_identical_frames() {
    let frames = ["a", "a", "a", "b"].map(|text| (line(text), 100));
    assert_eq!(gif_delays(frames), [30, 10]);
}

#[test]
fn gif_keeps_time_at_any_speed() {
    for millis in [3, 17, 33, 125] {
        let delays = gif_delays((0..100).map(|number| (line(&number.to_string()), millis)));
        assert!(delays.iter().all(|&delay| delay >= 2));
        let total = u64::from(delays.iter().sum::<u16>());
        assert!(total.abs_diff(millis * 10) <= 2, "{total} at {millis} ms");
    }
}

#[test]
fn gif_ends_on_the_last_frame_however_short() {
    let frames = [(line("a"), 50), (line("b"), 0), (line("c"), 0)];
    let expected = [(gif_raster(&line("a")), 5), (gif_raster(&line("c")), 2)];
    assert!(through_gif(Size::new(1, 1), frames) == expected);
}

#[test]
fn gif_crops_and_pads_frames() {
    let frames = [(line("abc"), 50), (line("a漢"), 50), (Buffer::default(), 50)];
    let expected = ["ab", "a ", "  "].map(|text| (gif_raster(&line(text)), 5));
    assert!(through_gif(Size::new(2, 1), frames) == expected);
}

#[test]
fn gif_keeps_grounds_exact_when_colors_run_out() {
    let mut frame = Buffer::empty(Rect::new(0, 0, 20, 10));
    for (cell, shade) in frame.content.iter_mut().zip(0..) {
        cell.set_char('x').set_bg(Color::Rgb(shade, 0, 200 - shade));
    }
    let exact = gif_raster(&frame);
    let (shown, _) = through_gif(frame.area.as_size(), [(frame, 50)]).remove(0);
    for (shown, exact) in shown.into_iter().zip(exact) {
        let tolerance = if exact[1] == 0 { 0 } else { 12 };
        assert!((0..3).all(|channel| shown[channel].abs_diff(exact[channel]) <= tolerance));
    }
}

#[test]
fn png_holds_the_frame() {
    let frame = scribbles(Size::new(12, 3), 2).remove(1);
    let mut output = Vec::new();
    write_png(&mut output, &frame, PAPER).unwrap();
    let mut reader = ::png::Decoder::new(io::Cursor::new(output)).read_info().unwrap();
    assert_eq!(reader.info().size(), (240, 120));
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    assert!(pixels == raster(&frame, CellSize::SLIDE, u8::MAX).as_flattened());
}

#[test]
fn svg_escapes_text_and_leaves_borders_out_of_it() {
    let mut frame = line("│ <a b=\"&'>漢x! │");
    frame[(14, 0)].set_char('\u{1b}');
    assert!(svg(&frame).contains(">&lt;a b=\"&amp;'&gt;漢x</text>"));
}

#[test]
fn svg_defines_a_letter_once_and_joins_lines() {
    let output = svg(&line("aaa───"));
    assert_eq!(output.matches("<path id=").count(), 1);
    assert_eq!(output.matches("<use ").count(), 3);
    assert!(output.contains(r#"d="M60 19H120V21H60z""#));
}

#[test]
fn cast_replays_to_the_frames() {
    let size = Size::new(24, 5);
    let frames = scribbles(size, 20);
    let mut output = Vec::new();
    let mut film = asciicast(&mut output, size, PAPER).unwrap();
    // The repeat of each frame takes time, but no event.
    for frame in frames.iter().flat_map(|frame| [frame, frame]) {
        film.frame(frame, Duration::from_millis(250)).unwrap();
    }
    film.finish().unwrap();

    let output = String::from_utf8(output).unwrap();
    let (header, events) = output.split_once('\n').unwrap();
    let header: serde_json::Value = serde_json::from_str(header).unwrap();
    assert_eq!([&header["version"], &header["width"], &header["height"]], [2, 24, 5]);
    let events = events.lines().map(|event| serde_json::from_str(event).unwrap());
    let events: Vec<(f64, String, String)> = events.collect();
    assert_eq!(events.len(), frames.len() + 2);
    assert_eq!(Duration::from_secs_f64(events[21].0), Duration::from_secs(10));

    let [rows, columns] = [size.height, size.width].map(|side| side.try_into().unwrap());
    let mut terminal = vt100::Parser::new(rows, columns, 0);
    let rgb = |[red, green, blue]: Rgb| vt100::Color::Rgb(red, green, blue);
    for (frame, (_, _, printed)) in frames.iter().zip(&events[1..]) {
        terminal.process(printed.as_bytes());
        let positions = Rect::new(0, 0, size.width, size.height).positions();
        let slots = grid::slots(frame, size).zip(positions);
        for (slot, at) in slots.filter(|(slot, _)| slot.part != Part::RightHalf) {
            let shown = terminal.screen().cell(at.y, at.x).unwrap();
            let has = |modifier| slot.cell.modifier.contains(modifier);
            assert_eq!(shown.contents(), slot.text);
            assert_eq!(shown.fgcolor(), rgb(color::resolve(slot.cell.fg, PAPER.foreground)));
            assert_eq!(shown.bgcolor(), rgb(color::resolve(slot.cell.bg, PAPER.background)));
            assert_eq!(shown.bold(), has(Modifier::BOLD));
            assert_eq!(shown.dim(), has(Modifier::DIM));
            assert_eq!(shown.inverse(), has(Modifier::REVERSED));
            assert_eq!(shown.underline(), has(Modifier::UNDERLINED));
        }
    }
}

#[test]
fn blocks_and_lines_are_all_different() {
    for cell in [CellSize::SCREEN, CellSize::SLIDE] {
        let characters = ('─'..='▟').chain([' ']);
        let mut pictures = std::collections::HashSet::new();
        for character in characters {
            let picture = raster(&line(&character.to_string()), cell, u8::MAX);
            assert!(pictures.insert(picture), "{character}");
        }
    }
}

#[test]
fn a_line_crosses_cells_without_a_seam() {
    let cell = CellSize::SCREEN;
    let pixels = raster(&line("─┬┿╂╫┴━╼"), cell, u8::MAX);
    let mut rows = pixels.chunks(8 * cell.width as usize);
    assert!(rows.any(|row| row.iter().all(|&pixel| pixel == PAPER.foreground)));
}

#[test]
fn a_missing_character_is_a_box() {
    assert!("♛♞●○◆◇■□▶◀▲▼★×·•✓✗←→↑↓↩…≈≤╱▚ ".chars().all(can_draw));
    assert!(!can_draw('漢'));
    assert!(gif_raster(&line("漢")) != gif_raster(&line("  ")));
}

#[test]
fn no_glyph_of_the_font_overruns_the_rasterizer() {
    let mut stencils = Stencils::new(CellSize::SCREEN, u8::MAX);
    let mut mark = tile::tiles(&line(" "), Size::new(1, 1), PAPER)[0].mark;
    for character in ('\0'..='\u{1ffff}').filter(|&character| can_draw(character)) {
        for bold in [false, true] {
            (mark.glyph.base, mark.glyph.bold) = (character, bold);
            stencils.get(mark);
        }
    }
}

fn errors_of_every_format<W: Write>(out: impl Fn() -> W, size: Size) -> [Option<ErrorKind>; 4] {
    let frame = Buffer::empty(Rect::new(0, 0, size.width, size.height));
    [
        write_png(out(), &frame, PAPER),
        write_svg(out(), &frame, PAPER),
        gif(out(), size, PAPER, Resolution::Low).and_then(super::Film::finish),
        asciicast(out(), size, PAPER).and_then(super::Film::finish),
    ]
    .map(|result| result.err().map(|error| error.kind()))
}

#[test]
fn impossible_sizes_are_refused() {
    for size in [Size::ZERO, Size::new(0, 5), Size::new(5, 0), Size::new(u16::MAX, 1)] {
        let errors = errors_of_every_format(io::sink, size);
        assert_eq!(errors, [Some(ErrorKind::InvalidInput); 4]);
    }
}

#[test]
fn a_failed_write_is_reported() {
    let errors = errors_of_every_format(|| io::Cursor::new([0; 20]), Size::new(2, 2));
    assert_eq!(errors, [Some(ErrorKind::WriteZero); 4]);
}
