//! Colours, fonts and spacing. The chrome is dark and grey, so that the effect is the only colourful thing in view.

use std::sync::Arc;

use eframe::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle,
    Theme, epaint::text::VariationCoords, vec2,
};

pub const BAR: Color32 = Color32::from_rgb(0x17, 0x18, 0x1c);
pub const PANEL: Color32 = Color32::from_rgb(0x1e, 0x20, 0x25);
pub const RAISED: Color32 = Color32::from_rgb(0x27, 0x29, 0x30);
pub const FIELD: Color32 = Color32::from_rgb(0x2f, 0x32, 0x3a);
pub const HOVER: Color32 = Color32::from_rgb(0x3a, 0x3e, 0x48);
pub const WELL: Color32 = Color32::from_rgb(0x13, 0x14, 0x17);
pub const LINE: Color32 = Color32::from_rgb(0x31, 0x34, 0x3c);
pub const TEXT: Color32 = Color32::from_rgb(0xe8, 0xe9, 0xed);
pub const SOFT: Color32 = Color32::from_rgb(0xa9, 0xad, 0xb8);
pub const FAINT: Color32 = Color32::from_rgb(0x76, 0x7b, 0x88);
pub const EMBER: Color32 = Color32::from_rgb(0xff, 0x96, 0x45);
/// Behind what is chosen.
pub const EMBER_DIM: Color32 = Color32::from_rgb(0x59, 0x3b, 0x27);
pub const SKY: Color32 = Color32::from_rgb(0x6c, 0xb8, 0xff);
pub const MINT: Color32 = Color32::from_rgb(0x72, 0xe0, 0xac);
pub const VIOLET: Color32 = Color32::from_rgb(0xc3, 0x9b, 0xff);
pub const WARNING: Color32 = Color32::from_rgb(0xf2, 0xc9, 0x5c);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x7a, 0x70);

/// The height of a control.
pub const ROW: f32 = 22.0;
pub const ROUNDING: u8 = 4;

pub fn body() -> FontId {
    FontId::proportional(12.5)
}

pub fn small() -> FontId {
    FontId::proportional(11.0)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

/// The fonts are there from the next frame on.
pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        let texts = [(TextStyle::Body, body()), (TextStyle::Button, body()), (TextStyle::Small, small())];
        style.text_styles.extend(texts);
        style.text_styles.extend([(TextStyle::Heading, bold(17.0)), (TextStyle::Monospace, FontId::monospace(11.5))]);
        style.interaction.selectable_labels = false;

        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 4.0), vec2(9.0, 3.0));
        (spacing.interact_size.y, spacing.slider_width, spacing.tooltip_width) = (ROW, 220.0, 320.0);
        (spacing.menu_margin, spacing.combo_height) = (Margin::same(6), 420.0);
        spacing.scroll.dormant_handle_opacity = 0.35;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, RAISED, WELL);
        (visuals.window_stroke, visuals.weak_text_color) = (Stroke::new(1.0, HOVER), Some(FAINT));
        (visuals.selection.bg_fill, visuals.selection.stroke) = (EMBER_DIM, Stroke::new(1.0, EMBER));
        (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, ERROR);
        (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(10), CornerRadius::same(6));
        visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(110) };
        visuals.text_cursor.stroke.color = EMBER;
        let widgets = &mut visuals.widgets;
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, PANEL, SOFT),
            (&mut widgets.inactive, FIELD, TEXT),
            (&mut widgets.hovered, HOVER, TEXT),
            (&mut widgets.active, HOVER, Color32::WHITE),
            (&mut widgets.open, HOVER, TEXT),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke) = (fill, fill, Stroke::new(1.2, text));
            (widget.bg_stroke, widget.expansion, widget.corner_radius) = (Stroke::NONE, 0.0, ROUNDING.into());
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    });
}

pub fn is_installed(context: &Context) -> bool {
    context.fonts(|fonts| fonts.definitions().families.contains_key(&icons(1.0).family))
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let inter = |weight: f32| {
        let mut font = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
        font.tweak.coords = VariationCoords::new([(b"wght", weight)]);
        font
    };
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, font, family) in [
        ("regular", inter(420.0), FontFamily::Proportional),
        ("bold", inter(600.0), bold(1.0).family),
        ("icons", FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES), icons(1.0).family),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(font));
        fonts.families.insert(family, [&[name.into()], &fallbacks[..]].concat());
    }
    fonts
}
