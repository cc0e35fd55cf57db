//! Splits the course's own source into its functions, types and constants.

use anyhow::Result;
use syn::spanned::Spanned;

pub struct Item {
    /// A `use` has its whole text for a name.
    pub name: String,
    /// With its comment and its attributes.
    pub code: String,
    /// Its comment, and its first line up to its body or its value.
    pub outline: String,
    pub is_test: bool,
    pub is_use: bool,
}

pub fn items(source: &str) -> Result<Vec<Item>> {
    let text = |span: proc_macro2::Span| &source[span.byte_range()];
    let item = |item: &syn::Item| {
        let code = text(item.span());
        let up_to = |end: proc_macro2::Span| {
            source[item.span().byte_range().start..end.byte_range().end].to_owned()
        };
        let (name, outline) = match item {
            syn::Item::Fn(it) => (it.sig.ident.to_string(), up_to(it.sig.span())),
            syn::Item::Const(it) => (it.ident.to_string(), up_to(it.ty.span())),
            syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Mod(syn::ItemMod { ident, .. }) => (ident.to_string(), code.to_owned()),
            _ => (code.to_owned(), code.to_owned()),
        };
        let is_test = matches!(item, syn::Item::Fn(it) if it.attrs.iter().any(|it| it.path().is_ident("test")));
        Item {
            name,
            code: code.to_owned(),
            outline,
            is_test,
            is_use: matches!(item, syn::Item::Use(_)),
        }
    };
    Ok(syn::parse_file(source)?.items.iter().map(item).collect())
}

/// `source` without the items that are `unwanted`, and the blank lines that they leave.
pub fn without(source: &str, unwanted: impl Fn(&Item) -> bool) -> Result<String> {
    let mut rest = source.to_owned();
    for item in items(source)?.iter().filter(|item| unwanted(item)) {
        rest = rest.replacen(&format!("{}\n", item.code), "", 1).replace("\n\n\n", "\n\n");
    }
    Ok(rest)
}
