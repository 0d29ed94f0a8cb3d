use super::*;
use crate::model::State;
use crate::pack::place::at;
use crate::pack::yaml;
use serde_json::json;

record! {
    pub struct Step {
        /// Whom it falls on.
        pub to: Vec<String> = List::of(Text).or_one(),
        /// A state, or a rule.
        pub pick: Option<Either<State, indexmap::IndexMap<String, i32>>> =
            OneOrMap(Word("state", &State::COMBAT), MapOf::of(WholeNumber(0..=9))),
        /// What follows.
        pub then: Vec<Step> = List::of(Nested::<Step>::RECORD).or_one(),
        /// What follows if not.
        pub r#else: Vec<Step> = List::of(Nested::<Step>::RECORD),
    }
}

fn read(text: &str) -> (Step, Problems) {
    let document = Document { tree: yaml::parse(text).unwrap(), ..Document::unread("p", text) };
    let mut problems = Problems::default();
    let step = Nested::RECORD
        .read(Cursor::default(), &mut FormReader::new(&document.into(), &mut problems));
    (step.unwrap(), problems)
}

#[test]
fn a_record_can_hold_itself_and_a_value_can_take_two_shapes() {
    let (step, problems) =
        read("{ to: a, then: { pick: GUARDED, else: [{ to: [b, c], pick: { low: 1 } }] } }");
    let inner = json!({ "pick": "guarded", "else": [{ "to": ["b", "c"], "pick": { "low": 1 } }] });
    assert_eq!((json!(step), problems.errors()), (json!({ "to": ["a"], "then": [inner] }), 0));

    let mut definitions = Definitions::default();
    let schema = Nested::<Step>::RECORD.schema(&mut definitions);
    assert_eq!(schema["properties"]["else"]["items"]["allOf"][0]["$ref"], "#/definitions/Step");
    assert_eq!(definitions.named["Step"]["properties"], schema["properties"]);
}

#[test]
fn every_fault_is_found_and_each_field_knows_whether_it_is_whole() {
    let (step, problems) = read("{ to: [[a]], then: [{ pick: { low: 10, high: 2 }, too: b }] }");
    let messages: Vec<_> = problems.shown.iter().map(|problem| &*problem.message).collect();
    let expected =
        ["an item of `to` must be a single value", "unknown key `too`", "`low` is out of range"];
    assert_eq!(messages, expected);
    let inner = &step.then[0];
    let places = [at!(step.to), at!(step.then), at!(inner.pick), at!(inner.to)];
    assert_eq!(places.map(|place| place.is_whole()), [false, true, false, true]);
    assert_eq!(inner.to, ["b"]);
}
