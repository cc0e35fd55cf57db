//! The library's names, for the editor to complete. What a student may use has an example in its docs.

use std::fs;
use std::path::Path;

use proc_macro2::TokenTree;
use serde::Serialize;
use syn::spanned::Spanned;
use syn::{Attribute, Signature, Visibility};
use walkdir::WalkDir;

use crate::build::Built;
use crate::files::has_extension;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Name {
    name: String,
    /// As the editor has it: `function`, `method`, `type`, `enum` or `constant`.
    kind: &'static str,
    /// The type that it belongs to.
    owner: Option<String>,
    signature: String,
    summary: String,
    /// A `data:` URL, or for a colour its `rgb(…)`.
    picture: Option<String>,
}

pub fn of_library(built: &Built) -> Vec<Name> {
    let folders = built.packages.iter().filter(|folder| folder.starts_with(&built.library.folder));
    folders.flat_map(|folder| of_package(folder)).collect()
}

fn of_package(folder: &Path) -> Vec<Name> {
    let mut names = Vec::new();
    let entries = WalkDir::new(folder.join("src")).sort_by_file_name().into_iter().flatten();
    for entry in entries.filter(|entry| has_extension(entry.path(), "rs")) {
        let source = fs::read_to_string(entry.path()).unwrap_or_default();
        if source.contains("```") {
            let items = syn::parse_file(&source).map(|file| file.items).unwrap_or_default();
            names.extend(items.iter().flat_map(|item| of_item(item, &source)));
        }
    }
    for name in names.iter_mut().filter(|it| it.kind == "function") {
        name.picture = fs::read_to_string(folder.join(format!("pictures/{}.url", name.name))).ok();
    }
    names
}

fn of_item(item: &syn::Item, source: &str) -> Vec<Name> {
    let of_type = |ident: &syn::Ident, attributes, visibility| {
        Some(Name {
            name: ident.to_string(),
            kind: "type",
            summary: summary(attributes, visibility)?,
            ..Name::default()
        })
    };
    match item {
        syn::Item::Fn(it) => function(&it.attrs, &it.vis, &it.sig, source).into_iter().collect(),
        syn::Item::Struct(it) => of_type(&it.ident, &it.attrs, &it.vis).into_iter().collect(),
        syn::Item::Enum(it) => {
            let Some(name) = of_type(&it.ident, &it.attrs, &it.vis) else { return Vec::new() };
            let variant = |variant: &syn::Variant| Name {
                name: variant.ident.to_string(),
                kind: "enum",
                owner: Some(it.ident.to_string()),
                summary: docs(&variant.attrs).join(" "),
                ..Name::default()
            };
            it.variants.iter().map(variant).chain([name]).collect()
        }
        syn::Item::Impl(block) => {
            let owner =
                source[block.self_ty.span().byte_range()].split('<').next().map(str::to_owned);
            let method = |item: &syn::ImplItem| {
                let syn::ImplItem::Fn(it) = item else { return None };
                let kind = if it.sig.receiver().is_some() { "method" } else { "enum" };
                Some(Name {
                    kind,
                    owner: owner.clone(),
                    ..function(&it.attrs, &it.vis, &it.sig, source)?
                })
            };
            block.items.iter().filter_map(method).collect()
        }
        syn::Item::Macro(it) if it.mac.path.is_ident("colors") => {
            let words: Vec<TokenTree> = it.mac.tokens.clone().into_iter().collect();
            let color = |[name, red, green, blue, _]: &[TokenTree; 5]| Name {
                name: name.to_string(),
                kind: "constant",
                picture: Some(format!("rgb({red} {green} {blue})")),
                ..Name::default()
            };
            words.as_chunks().0.iter().map(color).collect()
        }
        _ => Vec::new(),
    }
}

fn function(
    attributes: &[Attribute],
    visibility: &Visibility,
    signature: &Signature,
    source: &str,
) -> Option<Name> {
    // A clause's comment there shows the handler that it takes.
    let end = signature.span().byte_range().end;
    let end = end + source[end..].lines().next().filter(|it| it.contains("//")).map_or(0, str::len);
    Some(Name {
        name: signature.ident.to_string(),
        kind: "function",
        summary: summary(attributes, visibility)?,
        signature: source[signature.fn_token.span.byte_range().start..end].to_owned(),
        ..Name::default()
    })
}

/// The first paragraph of the docs, if they have an example.
fn summary(attributes: &[Attribute], visibility: &Visibility) -> Option<String> {
    let docs = docs(attributes);
    let is_shown =
        matches!(visibility, Visibility::Public(_)) && docs.iter().any(|it| it.starts_with("```"));
    let paragraph = docs.split(String::is_empty).next().filter(|_| is_shown)?;
    Some(paragraph.join(" ").replace("[`", "`").replace("`]", "`"))
}

fn docs(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(line), .. }) => {
            Some(line.value().trim().to_owned())
        }
        _ => None,
    };
    attributes.iter().filter(|it| it.path().is_ident("doc")).filter_map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_has_its_signature_and_picture_and_what_is_for_the_library_is_left_out() {
        let names = of_package(&Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("image"));
        let named = |name: &str| names.iter().find(|it| it.name == name);
        let circle = named("circle").unwrap();
        assert!(circle.signature.starts_with("fn circle(radius: impl Number,"));
        assert!(circle.picture.as_ref().unwrap().starts_with("data:image/png"));
        assert_eq!(named("GOLD").unwrap().picture.as_deref(), Some("rgb(255 215 0)"));
        assert_eq!(named("shape_at"), None);
    }
}
