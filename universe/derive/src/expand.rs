//! Writes the implementations.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Generics, Member, parse_quote};

use crate::case::{Case, Field, Form};

pub fn implementations(input: &DeriveInput, cases: &[Case]) -> TokenStream {
    let ident = &input.ident;
    let implement = |name: TokenStream, generics: &Generics, items: TokenStream| {
        let (parameters, arguments, clause) = generics.split_for_impl();
        quote! {
            #[automatically_derived]
            impl #parameters #name for #ident #arguments #clause { #items }
        }
    };
    let bounded = |name: TokenStream, items| {
        implement(name.clone(), &with_bounds(&input.generics, cases, &name), items)
    };
    let mut code = bounded(quote!(::universe::ToSexp), sending(cases));
    // What borrows, as with a `&str` field, can only be sent.
    if input.generics.lifetimes().next().is_none() {
        code.extend(bounded(quote!(::universe::FromSexp), receiving(cases)));
    }

    let mut generics = input.generics.clone();
    for case in cases.iter().filter(|case| case.form == Form::Transparent) {
        // With the `for`, a bound that fails leaves the trait out and is no error.
        let ty = case.fields[0].ty;
        let bound = parse_quote!(for<'__any> #ty: ::universe::NeverFalse);
        generics.make_where_clause().predicates.push(bound);
    }
    code.extend(implement(quote!(::universe::NeverFalse), &generics, quote!()));

    if let (Data::Struct(_), [Case { form: Form::Prefab { .. }, .. }]) = (&input.data, cases) {
        code.extend(implement(
            quote!(::universe::__private::PrefabStruct),
            &input.generics,
            quote!(),
        ));
    }
    code
}

/// Asks of each type parameter that it is a message, and one that suits an `Option` if it is in one.
fn with_bounds(generics: &Generics, cases: &[Case], message: &TokenStream) -> Generics {
    let fields = cases.iter().flat_map(|case| &case.fields);
    let types: String = fields.map(|field| field.ty.to_token_stream().to_string()).collect();
    let types = types.replace(' ', "");
    let mut generics = generics.clone();
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#message));
        let name = &parameter.ident;
        if types.contains(&format!("Option<{name}>"))
            || types.contains(&format!("Option<Box<{name}>>"))
        {
            parameter.bounds.push(parse_quote!(::universe::NeverFalse));
        }
    }
    generics
}

/// An expression for the case's `&'static Shape`.
fn shape(case: &Case) -> TokenStream {
    let (name, pattern, has_parent) = (&case.name, case.pattern(), case.parent.is_some());
    let form = match &case.form {
        Form::Symbol => quote!(Symbol),
        Form::String => quote!(String),
        Form::Tagged => quote!(Tagged),
        Form::Untagged | Form::Transparent => quote!(Untagged),
        Form::Prefab { mutable } => {
            quote!(Prefab { mutable: &[#(#mutable),*], has_parent: #has_parent })
        }
    };
    let fields = case.fields.iter().map(|field| match &field.member {
        Member::Named(_) => format!("`{}` in {pattern}", field.label()),
        Member::Unnamed(_) if case.fields.len() == 1 => format!("the field of {pattern}"),
        Member::Unnamed(unnamed) => format!("field {} of {pattern}", unnamed.index + 1),
    });
    let named = case.fields.iter().filter(|field| matches!(field.member, Member::Named(_)));
    let labels = named.map(|field| format!("{}:", field.label()));
    quote! {
        &::universe::__private::Shape {
            form: ::universe::__private::Form::#form,
            name: #name,
            pattern: #pattern,
            fields: &[#(#fields),*],
            labels: &[#(#labels),*],
        }
    }
}

/// Where an error about a field that is no message should point.
fn span_of(field: &Field) -> Span {
    Span::call_site().located_at(field.ty.span())
}

fn has_rival(case: &Case, cases: &[Case]) -> bool {
    cases.iter().any(|other| case.is_rival_of(other))
}

fn sending(cases: &[Case]) -> TokenStream {
    let arms = cases.iter().map(|case| {
        let (path, shape) = (&case.path, shape(case));
        let binding = |field: &Field| match &field.member {
            Member::Named(name) => format_ident!("__field_{}", name, span = span_of(field)),
            Member::Unnamed(unnamed) => {
                format_ident!("__field_{}", unnamed.index, span = span_of(field))
            }
        };
        let patterns = case.parent.iter().chain(&case.fields).map(|field| {
            let (member, binding) = (&field.member, binding(field));
            quote!(#member: ref #binding)
        });
        let values = case.fields.iter().map(|field| {
            let (ty, binding) = (field.ty, binding(field));
            let sexp =
                quote_spanned!(span_of(field)=> <#ty as ::universe::ToSexp>::to_sexp(#binding));
            if field.has_float() && has_rival(case, cases) {
                quote!(::universe::__private::inexact(#sexp))
            } else {
                sexp
            }
        });
        let sexp = match case.parent.as_ref().map(binding) {
            _ if case.form == Form::Transparent => quote!(#(#values)*),
            Some(parent) => quote!((#shape).extend(#parent, ::std::vec![#(#values),*])),
            None => quote!((#shape).build([#(#values),*])),
        };
        quote!(#path { #(#patterns),* } => #sexp,)
    });
    quote! {
        fn to_sexp(&self) -> ::universe::Sexp {
            match *self { #(#arms)* }
        }
    }
}

/// A closure's body, which gives `Ok(None)` if `__sexp` is not this case at all.
fn attempt(case: &Case) -> TokenStream {
    let path = &case.path;
    if let (Form::Transparent, [field @ Field { member, ty }]) = (&case.form, &case.fields[..]) {
        let value = quote_spanned!(span_of(field)=> <#ty as ::universe::FromSexp>::decode(__sexp)?);
        return quote!(Ok(Some(#path { #member: #value })));
    }
    let shape = shape(case);
    let parent = case.parent.iter().map(|field @ Field { member, ty }| {
        quote_spanned!(span_of(field)=> #member: __shape.parent::<#ty>(__sexp)?)
    });
    let fields = case.fields.iter().enumerate().map(|(index, field @ Field { member, ty })| {
        quote_spanned!(span_of(field)=> #member: __shape.field::<#ty>(__fields, #index)?)
    });
    quote! {
        let __shape = #shape;
        let Some(__fields) = __shape.fields_of(__sexp)? else { return Ok(None) };
        Ok(Some(#path { #(#parent,)* #(#fields,)* }))
    }
}

/// As `attempt`, but `3` is no float and `3.0` is no integer.
fn strict_attempt(case: &Case) -> TokenStream {
    let (shape, rest) = (shape(case), attempt(case));
    let checks = case.fields.iter().enumerate().map(|(index, field)| {
        let is_float = field.has_float();
        let sexp = match case.form {
            Form::Transparent => quote!(__sexp),
            _ => quote! {
                &match (#shape).fields_of(__sexp)? {
                    Some(__fields) => (#shape).field::<::universe::Sexp>(__fields, #index)?,
                    None => return Ok(None),
                }
            },
        };
        quote!(if !::universe::__private::is_written_as(#sexp, #is_float) { return Ok(None); })
    });
    quote!(#(#checks)* #rest)
}

/// The cases in their order, but of rivals the one that a number was written for comes first.
fn attempts(cases: &[Case]) -> Vec<TokenStream> {
    let mut attempts = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let later_rivals = cases[index..].iter().filter(|other| case.is_rival_of(other));
        if has_rival(case, &cases[index..]) {
            attempts.extend([case].into_iter().chain(later_rivals).map(strict_attempt));
        }
        attempts.push(attempt(case));
    }
    attempts
}

fn receiving(cases: &[Case]) -> TokenStream {
    let attempts = attempts(cases);
    let descriptions = cases.iter().map(|case| match (&case.form, &case.fields[..]) {
        (Form::Transparent, [field @ Field { ty, .. }]) => {
            quote_spanned!(span_of(field)=> <#ty as ::universe::FromSexp>::describe(__shapes);)
        }
        _ => {
            let pattern = case.pattern();
            quote!(__shapes.push(#pattern.into());)
        }
    });
    quote! {
        fn from_sexp(__sexp: &::universe::Sexp) -> ::std::result::Result<Self, ::universe::SexpError> {
            <Self as ::universe::FromSexp>::decode(__sexp)
                .map_err(::universe::__private::Mismatch::into_error)
        }

        fn decode(
            __sexp: &::universe::Sexp,
        ) -> ::std::result::Result<Self, ::universe::__private::Mismatch<'_>> {
            // A game may have imported variants of its own with these names.
            use ::std::option::Option::{None, Some};
            use ::std::result::Result::{Err, Ok};
            let mut __tried = ::universe::__private::Alternatives::default();
            #(if let Some(__message) = __tried.attempt(|| { #attempts }) {
                return Ok(__message);
            })*
            Err(__tried.mismatch::<Self>(__sexp))
        }

        fn describe(__shapes: &mut ::std::vec::Vec<::std::string::String>) {
            #(#descriptions)*
        }
    }
}
