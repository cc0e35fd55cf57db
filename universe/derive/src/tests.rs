//! What the compiler says about a misused attribute.

#[test]
fn each_mistake_is_told_what_to_write() {
    for (item, lesson) in [
        ("#[message(rename = \"a\")] struct A;", "takes only `name`, `string`, `list`"),
        ("#[message(name = \"a\")] enum A {}", "on an enum, `message` takes only `string`"),
        ("struct A(#[message(list)] u8);", "on a field, `message` takes only `mutable`, `parent`"),
        ("#[message(name = UL)] struct A;", "write the name in quotes, as in `name = \"UL\"`"),
        ("#[message(name = \"a\", name = \"b\")] struct A;", "`name` is given twice"),
        ("#[message(string, list)] struct A;", "give only one of"),
        ("#[message(string)] struct A(u8);", "the fields would be lost"),
        ("#[message(list)] struct A(u8);", "this is a list already"),
        ("#[message(untagged)] struct A;", "there are none"),
        ("#[message(untagged, name = \"a\")] struct A(u8);", "`untagged` sends no name"),
        ("#[message(mutable)] struct A(u8);", "with `#[message(prefab)]`"),
        ("#[message(prefab)] struct A(u8, #[message(parent)] B);", "must be the first field"),
        ("enum A { B, #[message(name = \"b\")] C }", "`B` and `C` would both be sent as b"),
        ("union A { a: u8 }", "a message is a struct or an enum"),
    ] {
        let input = syn::parse_str(item).unwrap();
        let error = crate::case::cases(&input).err().expect(item).to_string();
        assert!(error.contains(lesson), "{item}: {error}");
    }
}
