//! The project's agent card.

use crate::project::{Flow, Guard, Project};
use crate::wire::a2a::{Capabilities, Card, Skill};

pub fn of(project: &Project) -> Card {
    let startable = project.user_flows().filter(|flow| !matches!(flow.guard, Guard::Closed));
    let skills: Vec<_> = startable.map(skill).collect();
    let names: Vec<_> = skills.iter().map(|skill| skill.name.as_str()).collect();
    Card {
        name: project.settings.assistant_id.clone().unwrap_or_else(|| "assistant".into()),
        description: format!("An assistant that helps with: {}.", names.join(", ")),
        version: env!("CARGO_PKG_VERSION").into(),
        capabilities: Capabilities { streaming: true, ..Capabilities::default() },
        skills,
        ..Card::default()
    }
}

fn skill(flow: &Flow) -> Skill {
    Skill {
        id: flow.id.clone(),
        name: flow.name.clone(),
        description: flow.description.trim().to_owned(),
        // A skill needs at least one.
        tags: vec![flow.id.clone()],
        examples: flow.examples.clone(),
        ..Skill::default()
    }
}
