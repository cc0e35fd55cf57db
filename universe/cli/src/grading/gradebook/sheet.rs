//! A table of text, which is written back in the form in which it was saved.

use anyhow::{Result, ensure};
use csv::{QuoteStyle, ReaderBuilder, Terminator, WriterBuilder};

use crate::grading::text::{self, Form};

/// The separator is the one that gives the most columns in this many rows.
const FIRST_ROWS: usize = 10;

pub struct Sheet {
    pub rows: Vec<Vec<String>>,
    form: Form,
    separator: u8,
    line_end: Terminator,
    quotes: QuoteStyle,
}

impl Sheet {
    pub fn read(bytes: &[u8]) -> Result<Sheet> {
        let is_workbook = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11");
        ensure!(!is_workbook, "it is a workbook; export or save it as CSV");
        let (text, form) = text::decode(bytes);
        let rows = |separator: u8| -> Vec<Vec<String>> {
            let mut reader = ReaderBuilder::new();
            reader.delimiter(separator).has_headers(false).flexible(true);
            reader.from_reader(text.as_bytes()).deserialize().flatten().collect()
        };
        let width = |separator: &u8| rows(*separator).iter().take(FIRST_ROWS).map(Vec::len).max();
        let separator = [b'\t', b';', b','].into_iter().max_by_key(width).unwrap_or(b',');
        let line_end =
            if text.contains("\r\n") { Terminator::CRLF } else { Terminator::Any(b'\n') };
        let quotes = if text.starts_with('"') { QuoteStyle::Always } else { QuoteStyle::Necessary };
        Ok(Sheet { rows: rows(separator), form, separator, line_end, quotes })
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut writer = WriterBuilder::new();
        writer.delimiter(self.separator).terminator(self.line_end).quote_style(self.quotes);
        let mut writer = writer.flexible(true).from_writer(Vec::new());
        self.rows.iter().try_for_each(|row| writer.write_record(row))?;
        Ok(self.form.encode(&String::from_utf8(writer.into_inner()?)?))
    }

    /// It is empty if there is none.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| cell.trim())
    }

    pub fn set(&mut self, row: usize, column: usize, text: String) {
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }

    /// Where semicolons part the cells, commas are decimal.
    pub fn number(&self, number: f64) -> String {
        number.to_string().replace('.', if self.separator == b';' { "," } else { "." })
    }
}
