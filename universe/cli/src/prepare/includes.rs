//! Has a copy include the files that its original does.

use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

use super::Insertion;

/// Puts the folder of `original` before each relative path in `include_bytes!` and its like.
pub fn made_absolute(tokens: TokenStream, original: &Path) -> Vec<Insertion> {
    let (mut insertions, mut streams) = (Vec::new(), vec![tokens]);
    let folder = original.with_file_name("").to_string_lossy().into_owned();
    while let Some(stream) = streams.pop() {
        let trees: Vec<TokenTree> = stream.into_iter().collect();
        for (index, tree) in trees.iter().enumerate() {
            let TokenTree::Group(group) = tree else { continue };
            if let [.., TokenTree::Ident(name), TokenTree::Punct(_)] = &trees[..index]
                && ["include", "include_str", "include_bytes"].iter().any(|it| name == it)
                && let Some(first) = group.stream().into_iter().next()
                && let Ok(path) = syn::parse2::<syn::LitStr>(first.clone().into())
                && Path::new(&path.value()).is_relative()
            {
                let bytes = first.span().byte_range();
                insertions.push((bytes.start, format!("::std::concat!({folder:?}, ")));
                insertions.push((bytes.end, ")".to_owned()));
            }
            streams.push(group.stream());
        }
    }
    insertions
}
