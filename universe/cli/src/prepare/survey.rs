//! Walks through one file, for its modules, its tests and its pieces of code.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem;
use std::path::{Path, PathBuf};

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Signature, Stmt};

use super::{Additions, HostedTest, Insertion, Piece, harness};

/// A module that has a file of its own.
pub struct Module {
    /// Each file that it could be, with the folder of the modules inside it.
    candidates: Vec<(PathBuf, PathBuf)>,
    /// Its names, from the crate's root.
    names: Vec<String>,
    counts: bool,
}

impl Module {
    pub fn root(file: &Path, counts: bool) -> Module {
        let candidates = vec![(file.to_owned(), file.with_file_name(""))];
        Module { candidates, names: Vec::new(), counts }
    }

    pub fn is_root(&self) -> bool {
        self.names.is_empty()
    }

    pub fn find_in(&self, folder: &Path) -> Option<(PathBuf, PathBuf)> {
        self.candidates.iter().find(|(file, _)| folder.join(file).is_file()).cloned()
    }
}

pub struct Survey<'a> {
    pub additions: &'a Additions,
    pub insertions: Vec<Insertion>,
    pub modules: Vec<Module>,
    pub pieces: Vec<Piece>,
    pub hosted_tests: Vec<HostedTest>,
    pub has_main: bool,
    file: String,
    lines: Vec<&'a str>,
    names: Vec<String>,
    /// Where the files of modules are: of those with a `#[path]`, and of the others.
    folders: (PathBuf, PathBuf),
    /// Whether the functions here are to be counted, and whether this is inside one of them.
    counts: bool,
    is_in_function: bool,
    /// How many ways out of a block have been met, such as `return`.
    jumps: usize,
}

impl<'a> Survey<'a> {
    pub fn new(
        file: &Path,
        text: &'a str,
        module: &Module,
        inner_folder: PathBuf,
        additions: &'a Additions,
    ) -> Survey<'a> {
        Survey {
            additions,
            insertions: Vec::new(),
            modules: Vec::new(),
            pieces: Vec::new(),
            hosted_tests: Vec::new(),
            has_main: false,
            file: file.to_string_lossy().replace('\\', "/"),
            lines: text.lines().collect(),
            names: module.names.clone(),
            folders: (file.with_file_name(""), inner_folder),
            counts: module.counts,
            is_in_function: false,
            jumps: 0,
        }
    }

    /// Has a counter stand before `span`, after `opening`. Gives its key.
    fn add_counter(&mut self, span: Span, opening: &str) -> String {
        let place = span.byte_range().start;
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((&self.file, place));
        self.insertions.push((place, format!("{opening}__reach!({key}); ")));
        key.to_string()
    }

    fn add_piece(&mut self, span: Span, key: String) {
        let (start, end) = (span.start(), span.end());
        let code = self.lines[start.line - 1].trim_end().to_owned();
        let to = if end.line == start.line { end.column } else { code.chars().count() };
        let (file, line, from) = (self.file.clone(), start.line, start.column);
        self.pieces.push(Piece { key, file, line, code, from, to });
    }

    /// Counts the body of an arm or a closure, unless its statements will be. `whole` is its piece.
    fn count_body(&mut self, body: &Expr, whole: Span) {
        let has_statements = matches!(body, Expr::Block(it) if !it.block.stmts.is_empty());
        let is_impossible = matches!(body, Expr::Macro(it) if it.mac.path.is_ident("unreachable"));
        if self.is_in_function && !has_statements && !is_impossible {
            let key = self.add_counter(body.span(), "{ ");
            self.insertions.push((body.span().byte_range().end, " }".to_owned()));
            self.add_piece(whole, key);
        }
    }

    /// Walks through what is not counted, or is only if `may_count` and it is in a function.
    fn within(&mut self, may_count: bool, walk: impl FnOnce(&mut Self)) {
        let outer = (self.counts, mem::take(&mut self.is_in_function));
        self.counts &= may_count;
        walk(self);
        (self.counts, self.is_in_function) = outer;
    }

    fn visit_function(&mut self, attributes: &[Attribute], signature: &Signature, body: &Block) {
        let may_count = is_always_built(attributes) && signature.constness.is_none();
        self.within(may_count, |survey| {
            survey.is_in_function = survey.counts;
            survey.visit_block(body);
        });
    }
}

impl<'ast> Visit<'ast> for Survey<'_> {
    fn visit_item(&mut self, item: &'ast syn::Item) {
        self.within(true, |survey| visit::visit_item(survey, item));
    }

    fn visit_item_impl(&mut self, item: &'ast syn::ItemImpl) {
        self.within(is_always_built(&item.attrs), |survey| visit::visit_item_impl(survey, item));
    }

    fn visit_item_mod(&mut self, item: &'ast syn::ItemMod) {
        let (name, path) = (item.ident.unraw().to_string(), path_attribute(&item.attrs));
        let (given, inner) = (path.map(|it| self.folders.0.join(it)), self.folders.1.join(&name));
        self.names.push(name);
        self.within(is_always_built(&item.attrs), |survey| {
            if item.content.is_some() {
                let inner = given.unwrap_or(inner);
                let outer = mem::replace(&mut survey.folders, (inner.clone(), inner));
                visit::visit_item_mod(survey, item);
                survey.folders = outer;
                return;
            }
            let candidates = match given {
                Some(file) => vec![(file.clone(), file.with_file_name(""))],
                None => {
                    vec![(inner.with_extension("rs"), inner.clone()), (inner.join("mod.rs"), inner)]
                }
            };
            let (names, counts) = (survey.names.clone(), survey.counts);
            survey.modules.push(Module { candidates, names, counts });
        });
        self.names.pop();
    }

    fn visit_item_fn(&mut self, item: &'ast syn::ItemFn) {
        let is_main = item.sig.ident == "main" && self.names.is_empty();
        let is_test = item.attrs.iter().any(|attribute| attribute.path().is_ident("test"));
        self.has_main |= is_main;
        if is_test && self.additions.hosts_tests {
            let name = [&self.names[..], &[item.sig.ident.to_string()]].concat().join("::");
            if let Some((test, insertions)) = harness::host(item, name) {
                self.hosted_tests.push(test);
                self.insertions.extend(insertions);
            }
        }
        if is_main && (self.additions.other_main.is_some() || self.additions.hosts_tests) {
            self.insertions.push((item.sig.ident.span().byte_range().start, "__".to_owned()));
        }
        if let Some(first) =
            item.block.stmts.first().filter(|_| is_test && self.additions.for_tests)
        {
            let call = "::universe::__private::begin_test(); ".to_owned();
            self.insertions.push((first.span().byte_range().start, call));
        }
        self.within(!is_main && !is_test, |it| {
            it.visit_function(&item.attrs, &item.sig, &item.block)
        });
    }

    fn visit_impl_item_fn(&mut self, item: &'ast syn::ImplItemFn) {
        self.visit_function(&item.attrs, &item.sig, &item.block);
    }

    fn visit_trait_item_fn(&mut self, item: &'ast syn::TraitItemFn) {
        item.default.iter().for_each(|body| self.visit_function(&item.attrs, &item.sig, body));
    }

    /// A counter stands at its start, and after each statement that may leave it.
    fn visit_block(&mut self, block: &'ast Block) {
        let mut key = None;
        for statement in &block.stmts {
            if self.is_in_function && is_counted(statement) {
                let span = statement.span();
                let key = key.get_or_insert_with(|| self.add_counter(span, "")).clone();
                self.add_piece(span, key);
            }
            let jumps = self.jumps;
            self.visit_stmt(statement);
            key = key.filter(|_| self.jumps == jumps);
        }
    }

    fn visit_arm(&mut self, arm: &'ast syn::Arm) {
        if is_always_built(&arm.attrs) {
            self.count_body(&arm.body, arm.span());
            visit::visit_arm(self, arm);
        }
    }

    fn visit_expr(&mut self, expression: &'ast Expr) {
        match expression {
            Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) | Expr::Try(_) => self.jumps += 1,
            Expr::Closure(closure) => self.count_body(&closure.body, closure.body.span()),
            // The compiler works these out, and can call no counter.
            Expr::Const(_) => return,
            Expr::Repeat(repeat) => return self.visit_expr(&repeat.expr),
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_type(&mut self, _: &'ast syn::Type) {}

    fn visit_generic_argument(&mut self, _: &'ast syn::GenericArgument) {}
}

fn is_always_built(attributes: &[Attribute]) -> bool {
    !attributes.iter().any(|attribute| attribute.path().is_ident("cfg"))
}

fn is_counted(statement: &Stmt) -> bool {
    match statement {
        Stmt::Item(_) => false,
        Stmt::Macro(syn::StmtMacro { mac, .. })
        | Stmt::Expr(Expr::Macro(syn::ExprMacro { mac, .. }), _) => {
            !mac.path.is_ident("unreachable")
        }
        _ => true,
    }
}

fn path_attribute(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}
