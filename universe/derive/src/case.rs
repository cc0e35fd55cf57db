//! Decides how a struct, or each variant of an enum, looks on the wire.

use heck::ToKebabCase;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Error, Fields, Ident, Member, Result, Type};

use crate::attributes::{Attributes, Style, Target};

/// A struct, or one variant.
pub struct Case<'a> {
    ident: &'a Ident,
    /// `Self` or `Self::Variant`.
    pub path: TokenStream,
    pub name: String,
    pub form: Form,
    pub parent: Option<Field<'a>>,
    pub fields: Vec<Field<'a>>,
}

#[derive(PartialEq)]
pub enum Form {
    Symbol,
    String,
    Tagged,
    Untagged,
    /// Its one field, with nothing around it.
    Transparent,
    Prefab {
        mutable: Vec<usize>,
    },
}

pub struct Field<'a> {
    pub member: Member,
    pub ty: &'a Type,
}

pub fn cases(input: &DeriveInput) -> Result<Vec<Case<'_>>> {
    match &input.data {
        Data::Union(_) => Err(Error::new(input.ident.span(), "a message is a struct or an enum")),
        Data::Struct(data) => {
            let attributes = Attributes::read(&input.attrs, Target::StructOrVariant)?;
            Ok(vec![Case::new(&input.ident, quote!(Self), attributes, &data.fields)?])
        }
        Data::Enum(data) => {
            let shared = Attributes::read(&input.attrs, Target::Enum)?.style;
            let mut cases: Vec<Case> = Vec::new();
            for variant in &data.variants {
                let (ident, fields) = (&variant.ident, &variant.fields);
                let mut attributes = Attributes::read(&variant.attrs, Target::StructOrVariant)?;
                let inherited = shared.filter(|&(style, _)| misuse(style, fields).is_none());
                attributes.style = attributes.style.or(inherited);
                let case = Case::new(ident, quote!(Self::#ident), attributes, fields)?;
                if let Some(earlier) = cases.iter().find(|earlier| earlier.looks_like(&case)) {
                    let (earlier, pattern) = (earlier.ident, case.pattern());
                    let complaint = format!(
                        "`{earlier}` and `{ident}` would both be sent as {pattern}, so a receiver \
                         could not tell them apart; give one of them another name or shape"
                    );
                    return Err(Error::new(ident.span(), complaint));
                }
                cases.push(case);
            }
            Ok(cases)
        }
    }
}

/// What is wrong with this style for these fields, if anything.
fn misuse(style: Style, fields: &Fields) -> Option<&'static str> {
    match (style, fields.is_empty()) {
        (Style::String, false) => Some("`string` sends only the name, so the fields would be lost"),
        (Style::List, false) => Some("`list` is for a name with no fields; this is a list already"),
        (Style::Untagged, true) => Some("`untagged` sends only the fields, and there are none"),
        _ => None,
    }
}

fn refuse_if(span: Option<Span>, complaint: &str) -> Result<()> {
    span.map_or(Ok(()), |span| Err(Error::new(span, complaint)))
}

impl<'a> Case<'a> {
    fn new(
        ident: &'a Ident,
        path: TokenStream,
        attributes: Attributes,
        fields: &'a Fields,
    ) -> Result<Case<'a>> {
        if let Some((style, span)) = attributes.style
            && let Some(complaint) = misuse(style, fields)
        {
            return Err(Error::new(span, complaint));
        }
        let form = match (attributes.style.map(|(style, _)| style), fields.len()) {
            (None, 0) => Form::Symbol,
            (None | Some(Style::List), _) => Form::Tagged,
            (Some(Style::String), _) => Form::String,
            (Some(Style::Untagged), 1) => Form::Transparent,
            (Some(Style::Untagged), _) => Form::Untagged,
            (Some(Style::Prefab), _) => Form::Prefab { mutable: Vec::new() },
        };
        let name = match (&attributes.name, &form) {
            (Some(name), Form::Transparent | Form::Untagged) => {
                return Err(Error::new(name.span(), "`untagged` sends no name"));
            }
            (None, Form::Transparent | Form::Untagged) => String::new(),
            (Some(name), _) => name.value(),
            (None, _) => ident.unraw().to_string().to_kebab_case(),
        };
        let mut case = Case { ident, path, name, form, parent: None, fields: Vec::new() };
        case.add_fields(fields, attributes.mutable)?;
        Ok(case)
    }

    fn add_fields(&mut self, fields: &'a Fields, all_mutable: Option<Span>) -> Result<()> {
        let needs_prefab = "this is only for a struct or a variant with `#[message(prefab)]`";
        if !matches!(self.form, Form::Prefab { .. }) {
            refuse_if(all_mutable, needs_prefab)?;
        }
        for (index, (field, member)) in fields.iter().zip(fields.members()).enumerate() {
            let Attributes { mutable, parent, .. } = Attributes::read(&field.attrs, Target::Field)?;
            let field = Field { member, ty: &field.ty };
            match &mut self.form {
                Form::Prefab { .. } if parent.is_some() => {
                    refuse_if(parent.filter(|_| index > 0), "the parent must be the first field")?;
                    refuse_if(mutable, "the parent's own definition says what is mutable in it")?;
                    self.parent = Some(field);
                    continue;
                }
                Form::Prefab { mutable: indices } => {
                    if mutable.is_some() || all_mutable.is_some() {
                        indices.push(self.fields.len());
                    }
                }
                _ => refuse_if(mutable.or(parent), needs_prefab)?,
            }
            self.fields.push(field);
        }
        Ok(())
    }

    fn looks_like(&self, other: &Case) -> bool {
        // Without a tag, only the types can tell two cases apart.
        let types = |case: &Case| -> Vec<String> {
            let untagged = matches!(case.form, Form::Transparent | Form::Untagged);
            let fields = case.parent.iter().chain(case.fields.iter().filter(|_| untagged));
            fields.map(|field| field.ty.to_token_stream().to_string()).collect()
        };
        self.form == other.form
            && self.name == other.name
            && self.fields.len() == other.fields.len()
            && types(self) == types(other)
    }

    /// Whether only its kinds of number tell it from `other`, as with `Lives(u32)` and `Time(f64)`.
    pub fn is_rival_of(&self, other: &Case) -> bool {
        let pairs = || self.fields.iter().zip(&other.fields);
        matches!(self.form, Form::Transparent | Form::Untagged)
            && self.form == other.form
            && self.fields.len() == other.fields.len()
            && pairs().all(|(one, other)| one.type_but_numbers() == other.type_but_numbers())
            && pairs().any(|(one, other)| one.has_float() != other.has_float())
    }

    /// How errors show it: `(qbposn row col)`.
    pub fn pattern(&self) -> String {
        let name = &self.name;
        let fields: String =
            self.fields.iter().map(|field| format!(" {}", field.label())).collect();
        match &self.form {
            Form::Symbol => name.clone(),
            Form::String => format!("{name:?}"),
            Form::Tagged => format!("({name}{fields})"),
            Form::Untagged => format!("({})", fields.trim_start()),
            Form::Transparent => fields.trim_start().to_owned(),
            Form::Prefab { mutable } => {
                let mut key = name.clone();
                if !mutable.is_empty() {
                    let indices: Vec<_> = mutable.iter().map(usize::to_string).collect();
                    key = format!("{key} #({})", indices.join(" "));
                }
                match &self.parent {
                    Some(parent) => format!("#s(({key} {} …) …{fields})", parent.label()),
                    None if mutable.is_empty() => format!("#s({key}{fields})"),
                    None => format!("#s(({key}){fields})"),
                }
            }
        }
    }
}

impl Field<'_> {
    fn words_of_type(&self) -> Vec<String> {
        let text = self.ty.to_token_stream().to_string();
        text.split(|c: char| !c.is_alphanumeric()).map(str::to_owned).collect()
    }

    fn type_but_numbers(&self) -> Vec<String> {
        let is_size = |size: &str| matches!(size, "8" | "16" | "32" | "64" | "128" | "size");
        let is_number = |word: &str| word.strip_prefix(['i', 'u', 'f']).is_some_and(is_size);
        self.words_of_type().into_iter().filter(|word| !is_number(word)).collect()
    }

    pub fn has_float(&self) -> bool {
        self.words_of_type().iter().any(|word| word == "f32" || word == "f64")
    }

    /// Its name, or else its type.
    pub fn label(&self) -> String {
        match &self.member {
            Member::Named(name) => name.unraw().to_string(),
            Member::Unnamed(_) => self.ty.to_token_stream().to_string().replace(' ', ""),
        }
    }
}
