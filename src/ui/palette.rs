//! The colors of each theme.
//!
//! The hues are blue, orange-red, yellow, bluish green and magenta, which stay apart under
//! red-green color blindness by their blue content and their lightness.

pub type Rgb = [u8; 3];

#[derive(Debug, PartialEq, Eq)]
pub struct Palette {
    pub paper: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    /// Borders and other structure.
    pub faint: Rgb,
    pub light_square: Rgb,
    pub dark_square: Rgb,
    /// The free and the ruled-out squares of a table.
    pub open: Rgb,
    pub shut: Rgb,
    /// Indexed by [`Hue`]: for text and lines, and for filled squares.
    pub inks: [Rgb; 6],
    pub fills: [Rgb; 6],
    /// Marks on a filled square.
    pub on_fill: Rgb,
}

/// A meaning that has a color.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Place,
    Reject,
    Back,
    Solution,
    Wrong,
    /// What the user gave, or is asked.
    Hand,
}

const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

const BRIGHT: [Rgb; 6] = [
    rgb(0x5f_b4_ff),
    rgb(0xff_77_4a),
    rgb(0xff_dd_55),
    rgb(0x3f_dc_b0),
    rgb(0xff_70_d8),
    rgb(0xc9_b3_ff),
];

pub const DARK: Palette = Palette {
    paper: rgb(0x14_16_1b),
    text: rgb(0xee_f1_f6),
    muted: rgb(0x9a_9e_a6),
    faint: rgb(0x4c_55_68),
    light_square: rgb(0x46_4e_5e),
    dark_square: rgb(0x2e_34_40),
    open: rgb(0x46_4e_5e),
    shut: rgb(0x1f_23_2b),
    inks: BRIGHT,
    fills: BRIGHT,
    on_fill: rgb(0x10_12_16),
};

pub const LIGHT: Palette = Palette {
    paper: rgb(0xff_ff_ff),
    text: rgb(0x1b_1f_27),
    muted: rgb(0x66_69_70),
    faint: rgb(0xb0_b6_c2),
    light_square: rgb(0xf0_ee_e8),
    dark_square: rgb(0xcf_cd_c6),
    open: rgb(0xf6_f5_f1),
    shut: rgb(0xcf_cd_c6),
    inks: [
        rgb(0x0b_5f_c9),
        rgb(0xc2_38_08),
        rgb(0x85_66_00),
        rgb(0x00_77_5c),
        rgb(0xb5_12_8f),
        rgb(0x5e_3a_c4),
    ],
    fills: [
        rgb(0x55_aa_ff),
        rgb(0xff_77_4a),
        rgb(0xff_d8_3d),
        rgb(0x35_d4_a6),
        rgb(0xff_70_d8),
        rgb(0xb9_a0_ff),
    ],
    on_fill: rgb(0x10_12_16),
};

pub const PROJECTOR: Palette = Palette {
    paper: rgb(0xff_ff_ff),
    text: rgb(0x00_00_00),
    muted: rgb(0x3a_3a_3a),
    faint: rgb(0x70_70_70),
    light_square: rgb(0xff_ff_ff),
    dark_square: rgb(0xbc_bc_bc),
    open: rgb(0xff_ff_ff),
    shut: rgb(0xbc_bc_bc),
    inks: [
        rgb(0x00_3c_c8),
        rgb(0xb4_1e_00),
        rgb(0x66_4d_00),
        rgb(0x00_5f_46),
        rgb(0x9a_00_78),
        rgb(0x46_1e_b4),
    ],
    fills: [
        rgb(0x2e_9b_ff),
        rgb(0xff_5a_1e),
        rgb(0xff_e0_00),
        rgb(0x00_d7_9b),
        rgb(0xff_50_d2),
        rgb(0xaf_8c_ff),
    ],
    on_fill: rgb(0x00_00_00),
};

/// The colors of a graph's vertices, paler than any role's. Each also carries its number.
pub const SWATCHES: [Rgb; 8] = [
    rgb(0xaf_d7_ff),
    rgb(0xff_c2_87),
    rgb(0xd7_ff_d7),
    rgb(0xd7_87_af),
    rgb(0x87_af_87),
    rgb(0x87_87_d7),
    rgb(0xaf_af_5f),
    rgb(0x5f_d7_d7),
];

/// `from`, moved by `share` of the way to `to`.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|i| {
        (f32::from(from[i]) + (f32::from(to[i]) - f32::from(from[i])) * share).round() as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn linear(color: Rgb) -> [f32; 3] {
        color.map(|channel| (f32::from(channel) / 255.0).powf(2.2))
    }

    fn contrast(a: Rgb, b: Rgb) -> f32 {
        let light = |color| {
            let [r, g, b] = linear(color);
            0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
        };
        light(a).max(light(b)) / light(a).min(light(b))
    }

    #[test]
    fn text_and_marks_stand_out_from_what_is_behind_them() {
        for palette in [DARK, LIGHT, PROJECTOR] {
            for ink in palette
                .inks
                .into_iter()
                .chain([palette.text, palette.muted])
            {
                assert!(contrast(ink, palette.paper) >= 4.5, "{ink:?}");
            }
            for fill in palette.fills {
                assert!(contrast(fill, palette.on_fill) >= 4.5, "{fill:?}");
            }
        }
    }

    #[test]
    fn the_four_events_stay_apart_without_red_or_green_cones() {
        // The usual linear projections for protanopia and deuteranopia, where red equals green.
        for (red, green) in [(0.112, 0.888), (0.293, 0.707)] {
            let seen = |color| {
                let [r, g, b] = linear(color);
                [red * r + green * g, b].map(|channel: f32| channel.powf(1.0 / 2.2) * 255.0)
            };
            for palette in [DARK, LIGHT, PROJECTOR] {
                for (index, &first) in palette.fills[..4].iter().enumerate() {
                    for &second in &palette.fills[..index] {
                        let ([a, b], [c, d]) = (seen(first), seen(second));
                        assert!((a - c).hypot(b - d) > 50.0, "{first:?} and {second:?}");
                    }
                }
            }
        }
    }
}
