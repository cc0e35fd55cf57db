//! A page has no harness for tests. So there one program has the game and its tests, and its `main`
//! runs the test that `UNIVERSE_TEST` names.

use serde::{Deserialize, Serialize};
use syn::spanned::Spanned;
use syn::{Attribute, ItemFn};

use super::Insertion;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HostedTest {
    /// With its modules, such as `tests::falls`.
    pub name: String,
    /// For `#[should_panic]`, what the message has to contain.
    pub panics_with: Option<String>,
}

/// Makes the test `item`, which is called `name` in full, a function that `main` can reach.
pub fn host(item: &ItemFn, name: String) -> Option<(HostedTest, Vec<Insertion>)> {
    let attribute = |name| item.attrs.iter().find(|it| it.path().is_ident(name));
    if attribute("ignore").or(attribute("cfg")).is_some() {
        return None;
    }
    let word = attribute("test")?.meta.span().byte_range();
    let caller = format!(
        " #[unsafe(export_name = \"test {name}\")] fn __run_{0}() -> ::std::process::ExitCode \
         {{ ::std::process::Termination::report({0}()) }}",
        item.sig.ident
    );
    let insertions = vec![
        (word.start, "cfg_attr(any(), ".to_owned()),
        (word.end, ")".to_owned()),
        (item.span().byte_range().end, caller),
    ];
    let panics_with = attribute("should_panic").map(expected_words);
    Some((HostedTest { name, panics_with }, insertions))
}

fn expected_words(should_panic: &Attribute) -> String {
    let expected = should_panic.parse_args::<syn::MetaNameValue>();
    match expected.as_ref().or(should_panic.meta.require_name_value()).map(|it| &it.value) {
        Ok(syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(words), .. })) => words.value(),
        _ => String::new(),
    }
}

/// The `main` that runs one of `tests`, or else the program's own.
pub fn main_for(tests: &[HostedTest], has_main: bool) -> String {
    let arm = |HostedTest { name, .. }: &HostedTest| {
        format!(
            "Some({name:?}) => {{ unsafe extern \"Rust\" {{ #[link_name = \"test {name}\"] \
             safe fn test() -> ::std::process::ExitCode; }} test() }}\n"
        )
    };
    let own = if has_main { "__main()" } else { "println!(\"There is no `main` yet.\")" };
    format!(
        "\nfn main() -> ::std::process::ExitCode {{ match ::universe::__private::test_to_run().as_deref() {{\n\
         {}_ => ::std::process::Termination::report({own}) }} }}\n",
        tests.iter().map(arm).collect::<String>()
    )
}
