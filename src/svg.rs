//! The little of SVG that the pictures need.

use std::fmt::Display;

/// The colours differ in lightness, so a picture reads as well when printed in grey.
pub(crate) const DARK: &str = "#1d4e89";
pub(crate) const LIGHT: &str = "#fbe3b8";
pub(crate) const INK: &str = "#222";
pub(crate) const PAPER: &str = "#fff";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub x: u32,
    pub y: u32,
}

impl Point {
    pub(crate) fn plus(self, right: u32, down: u32) -> Self {
        let (x, y) = (self.x + right, self.y + down);
        Self { x, y }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Align {
    Start,
    Middle,
    End,
}

/// A picture being drawn. No text is escaped, as all of it is the crate's own.
#[derive(Debug)]
pub(crate) struct Canvas {
    fonts: &'static str,
    body: String,
}

impl Canvas {
    pub(crate) fn new(fonts: &'static str) -> Self {
        let body = String::new();
        Self { fonts, body }
    }

    pub(crate) fn element(&mut self, markup: impl Display) {
        self.body += &format!("{markup}\n");
    }

    /// A rounded box with a thin outline. `extra` is any further attributes.
    pub(crate) fn tile(
        &mut self,
        Point { x, y }: Point,
        width: u32,
        height: u32,
        fill: &str,
        extra: &str,
    ) {
        self.element(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="{fill}" stroke="{INK}"{extra}/>"#
        ));
    }

    /// Text whose baseline passes through the point.
    pub(crate) fn text(
        &mut self,
        Point { x, y }: Point,
        align: Align,
        size: u32,
        fill: &str,
        text: impl Display,
    ) {
        let anchor = match align {
            Align::Start => "start",
            Align::Middle => "middle",
            Align::End => "end",
        };
        self.element(format_args!(
            r#"<text x="{x}" y="{y}" text-anchor="{anchor}" font-size="{size}" fill="{fill}">{text}</text>"#
        ));
    }

    /// Small text in ink, which starts at the point.
    pub(crate) fn label(&mut self, at: Point, text: &str) {
        self.text(at, Align::Start, 13, INK, text);
    }

    pub(crate) fn in_bold(&mut self, draw: impl FnOnce(&mut Self)) {
        self.element(r#"<g font-weight="bold">"#);
        draw(self);
        self.element("</g>");
    }

    /// The whole file, on white paper of this size.
    pub(crate) fn finish(self, title: &str, width: u32, height: u32) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{}\" role=\"img\">\n\
             <title>{title}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{}</svg>\n",
            self.fonts, self.body
        )
    }
}
