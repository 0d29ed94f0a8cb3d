//! `PATH=VALUE`, `PATH+=VALUE` and `PATH-=VALUE`, as they are typed and stored.

use serde::{Deserialize, Serialize, Serializer};
use std::fmt;
use std::str::FromStr;

/// The path of a number, split at its last dot: `ogre.vigor`, `rules.hit.base`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct Knob {
    #[serde(rename = "entity")]
    pub owner: String,
    #[serde(rename = "field")]
    pub key: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Operator {
    #[strum(to_string = "=")]
    Set,
    #[strum(to_string = "+=")]
    Add,
    #[strum(to_string = "-=")]
    Subtract,
}

/// It is stored as it is typed.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Written")]
pub struct Setting {
    pub knob: Knob,
    pub operator: Operator,
    pub value: i32,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Written {
    Text(String),
    /// As a replay of format 1 has it.
    Parts {
        knob: Knob,
        value: i32,
    },
}

impl TryFrom<Written> for Setting {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Text(text) => text.parse(),
            Written::Parts { knob, value } => format!("{knob}={value}").parse(),
        }
    }
}

impl Serialize for Setting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Knob {
    pub fn new(owner: &str, key: &str) -> Self {
        Self { owner: owner.into(), key: key.into() }
    }

    pub fn setting(&self, operator: Operator, value: i32) -> Setting {
        Setting { knob: self.clone(), operator, value }
    }
}

impl Operator {
    /// The text before an operator, the operator, and the text after it.
    pub fn split(text: &str) -> Option<(&str, Self, &str)> {
        let (path, value) = text.rsplit_once('=')?;
        let signed = |sign, operator| Some((path.strip_suffix(sign)?, operator, value));
        signed('+', Self::Add).or(signed('-', Self::Subtract)).or(Some((path, Self::Set, value)))
    }
}

impl Setting {
    /// What it makes of a number.
    pub fn applied_to(&self, old: i32) -> i32 {
        match self.operator {
            Operator::Set => self.value,
            Operator::Add => old.saturating_add(self.value),
            Operator::Subtract => old.saturating_sub(self.value),
        }
    }
}

impl FromStr for Knob {
    type Err = String;

    fn from_str(path: &str) -> Result<Self, String> {
        let usage = "write ENTITY.FIELD, such as ogre.vigor, or rules.NAME or params.NAME";
        let (owner, key) = path.trim().rsplit_once('.').ok_or(usage)?;
        // Reports of changes name a number by its place in the file.
        let entity = owner.strip_suffix(".stats").or(owner.strip_suffix(".resources"));
        Ok(Self::new(entity.unwrap_or(owner), key))
    }
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(setting: &str) -> Result<Self, String> {
        let usage = "write ENTITY.FIELD=VALUE, such as ogre.vigor=7, or ogre.vigor+=1";
        let (knob, operator, value) = Operator::split(setting).ok_or(usage)?;
        let number = value.trim().parse();
        let number =
            number.map_err(|_| format!("`{value}` is not a whole number within the limits"))?;
        Ok(knob.parse::<Knob>()?.setting(operator, number))
    }
}

impl fmt::Display for Knob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.owner, self.key)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.knob, self.operator, self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_reads_back_as_it_prints_and_as_it_is_stored() {
        for text in ["ogre.vigor=7", "iron-ogre.hp+=2", "a.b-.morale-=5", "rules.hit.base=-3"] {
            let setting: Setting = text.parse().unwrap();
            assert_eq!(setting.to_string(), text);
            let stored = serde_json::to_string(&setting).unwrap();
            assert_eq!(serde_json::from_str::<Setting>(&stored).unwrap(), setting);
        }
    }

    #[test]
    fn a_setting_stored_without_an_operator_sets() {
        let stored = r#"{"knob":{"entity":"ogre","field":"vigor"},"value":9}"#;
        assert_eq!(serde_json::from_str::<Setting>(stored).unwrap().to_string(), "ogre.vigor=9");
    }
}
