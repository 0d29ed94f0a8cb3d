//! One ally's chance to step in, and how it would move with that ally's HP and morale.

use crate::formula::{Fault, intercept};
use crate::model::{Fighter, Scene, Who};
use crate::narrate::{Page, Row};

const STEPS: i32 = 20;

pub fn interception(scene: &Scene, ally: Who, target: Who) -> Page {
    let name = scene.name(ally);
    let mut page = Page::new(if ally == target {
        format!("{name} as cover")
    } else {
        format!("{name} covers {}", scene.name(target))
    });
    let obstacle = intercept::eligibility(scene, ally, target).err().filter(|_| ally != target);
    obstacle.into_iter().for_each(|reason| page.alert(format!("Not eligible: {reason}.")));
    let total = if obstacle.is_some() { "chance, were it eligible" } else { "intercept chance" };
    match intercept::chance(scene, ally, target) {
        Ok(chance) => page.sum(&chance, total, "%"),
        Err(fault) => {
            page.alert(fault);
            return page;
        }
    }
    let Fighter { hp, max_hp, morale, .. } = scene[ally];

    let by_hp = curve(scene, ally, target, |fighter, point| {
        fighter.hp = (point * max_hp + STEPS - 1).div_euclid(STEPS).max(1)
    });
    let by_morale =
        curve(scene, ally, target, |fighter, point| fighter.morale = point * 100 / STEPS);
    for (title, chances, now, to) in [
        ("By its HP", by_hp, hp * STEPS / max_hp, "full"),
        ("By its morale", by_morale, morale * STEPS / 100, "100"),
    ] {
        page.heading(title);
        match chances {
            Ok(chances) => page.rows.push(Row::Curve { chances, now: now as usize, from: "0", to }),
            Err(fault) => page.alert(fault),
        }
    }
    page
}

fn curve(
    scene: &Scene,
    ally: Who,
    target: Who,
    vary: impl Fn(&mut Fighter, i32),
) -> Result<Vec<i32>, Fault> {
    let mut scene = scene.clone();
    let chance_at = |point| {
        scene.update(ally, |fighter| vary(fighter, point));
        Ok(intercept::chance::<()>(&scene, ally, target)?.value)
    };
    (0..=STEPS).map(chance_at).collect()
}
