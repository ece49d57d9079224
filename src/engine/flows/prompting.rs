//! What is said around a question: its buttons, what it expects, and "Did you mean…?". The words are all
//! in the built-in responses.

use serde_json::Value;

use crate::conversation::{Draft, Event, ReadBack, Stack, Utterance};
use crate::engine::context::{Context, object};
use crate::engine::{privacy, speech};
use crate::project::{BotMessage, Button, Object, Slot, payload};
use crate::values::{Kind, Limits, Wanted, decimal};

const READ_BACK: &str = "utter_read_back";
const OFFER: &str = "utter_clarification_options_rasa";
/// More choices than this get no buttons, and are picked by name.
const MOST_BUTTONS: usize = 100;
/// In bytes. Longer than this, the choices are not named in a sentence.
const LONGEST_LISTING: usize = 80;

/// Gives the open question a button for each choice, unless it has its own, and one to skip it if it may be.
pub fn add_buttons(cx: &Context, stack: &Stack, draft: &mut Draft) {
    let situation = cx.situation(stack);
    let Some(question) = situation.open_question() else { return };
    let (slot, message) = (question.slot, &mut draft.reply.message);
    if slot.choices.is_some() && message.pressable().next().is_none() {
        let choices = situation.wanted(slot).choices.filter(|choices| choices.len() <= MOST_BUTTONS);
        let held = |value: Value| if matches!(slot.kind, Kind::List) { vec![value].into() } else { value };
        message.buttons.extend(
            choices
                .into_iter()
                .flatten()
                .map(|it| Button::new(it.title, payload::set_slot(&slot.name, &held(it.value)))),
        );
        draft.reply.sensitive.extend(slot.sensitive.then(|| slot.name.clone()));
    }
    if question.step.is_some_and(|step| step.optional) {
        let skip = payload::set_slot(&slot.name, &Value::Null);
        message
            .buttons
            .push(Button::new(speech::phrase(cx, stack, "utter_button_skip", &Object::new()), skip));
    }
}

/// Gives an offer of flows a button for each, unless it has its own.
pub fn add_flow_buttons(cx: &Context, stack: &Stack, draft: &mut Draft) {
    let message = &mut draft.reply.message;
    let is_offer = message.response.as_deref() == Some(OFFER) && message.pressable().next().is_none();
    let Some(ids) = stack.last().filter(|_| is_offer).and_then(|top| top.context.get("flow_ids")) else {
        return;
    };
    let most = cx.situation(&[]).most_offered();
    let flows = ids.as_array().into_iter().flatten().filter_map(|id| cx.project.flows.get(id.as_str()?));
    let language = cx.situation(stack).language();
    let options =
        flows.take(most).map(|flow| Button::new(flow.title_in(language), payload::start_flow(&flow.id)));
    message.buttons = with_refusal(cx, stack, options.collect(), &payload::start_flow(""));
}

/// What a slot takes, to follow "I need". It is empty for free text.
pub fn expected_for(cx: &Context, stack: &Stack, slot: &Slot) -> String {
    let mut wanted = cx.situation(stack).wanted(slot);
    if let Some(choices) = wanted.choices.as_mut().filter(|_| slot.choices.is_some() && slot.sensitive) {
        choices.clear();
    }
    speech::phrase(cx, stack, "utter_expected", &expectation(cx, stack, &wanted))
}

/// The variables of `utter_expected`.
pub fn expectation(cx: &Context, stack: &Stack, wanted: &Wanted<'_>) -> Object {
    let (reader, kind) = (cx.situation(stack).reader(), wanted.kind);
    let locale = reader.0.locale;
    let Limits { min, max } = match kind.number_limits() {
        Some(limits) => Limits { min: limits.min.map(Value::from), max: limits.max.map(Value::from) },
        None => {
            let Limits { min, max } = reader.limits(kind);
            Limits { min: min.map(Value::from), max: max.map(Value::from) }
        }
    };
    let print = |limit: Value| kind.print(&limit, locale).or_else(|| Some(locale.number(decimal(&limit)?)));
    let titles =
        wanted.choices.as_ref().map(|choices| Vec::from_iter(choices.iter().map(|it| it.title.clone())));
    object([
        ("type", if titles.is_some() { "choice" } else { kind.name() }.into()),
        (
            "choices",
            titles
                .map(|titles| locale.either(&titles))
                .filter(|listed| listed.len() <= LONGEST_LISTING)
                .into(),
        ),
        ("currency", kind.currency().map(|currency| currency.code()).into()),
        ("minimum", min.and_then(print).into()),
        ("maximum", max.and_then(print).into()),
        // Null, so that a slot of the same name cannot stand in for what only a form gives.
        ("format", Value::Null),
        ("counted", Value::Null),
    ])
}

/// Asks whether one of the values was meant. If it `waits`, that is the turn's last word.
pub fn read_back(cx: &mut Context, stack: &Stack, read_back: ReadBack, waits: bool) {
    let Some(slot) = cx.project.slots.get(&read_back.slot) else { return };
    let situation = cx.situation(stack);
    let locale = situation.locale();
    let question = situation.conversation.earlier_replies.last().map(|reply| &reply.message);
    let question = question.filter(|message| message.response.as_deref() != Some(READ_BACK));
    let shown = |value: &Value| match value.as_bool().filter(|_| slot.choices.is_none()) {
        Some(agreed) => yes_or_no(cx, stack, agreed),
        None => slot.show_by_title(value, situation.scope(), locale),
    };
    let option = |value: &Value| {
        let sent = payload::set_slot(&slot.name, value);
        // Where a button of the question gives the value, the user knows it by that button's title.
        let button = question
            .into_iter()
            .flat_map(BotMessage::pressable)
            .find(|(_, own)| own.eq_ignore_ascii_case(&sent));
        Button::new(button.map_or_else(|| shown(value), |(title, _)| title.to_owned()), sent)
    };
    let options = read_back.values.iter().map(option).collect();
    let is_text = slot.kind.is_text() || matches!(slot.kind, Kind::Bool);
    // A yes will change an earlier answer, so the user has to see which.
    let held = Some(cx.slot(&slot.name)).filter(|held| !held.is_null() && **held != slot.initial_value);
    let earlier = held.map(shown);
    let message = did_you_mean(cx, stack, options, is_text, earlier, &format!("{})", payload::SET_SLOTS));
    let mut reply = Utterance { message, ..Utterance::default() };
    if slot.sensitive {
        reply.sensitive.push(slot.name.clone());
        privacy::mask_whole(cx, &mut reply, &read_back);
    }
    if waits {
        cx.record(Event::ValuesReadBack(read_back));
    }
    speech::send(cx, Draft { reply, rephrase: None });
    if waits {
        cx.listen();
    }
}

/// One option is put as a yes or a no, and several as a choice. `no` is the payload that turns them down.
pub fn did_you_mean(
    cx: &Context,
    stack: &Stack,
    options: Vec<Button>,
    is_text: bool,
    earlier: Option<String>,
    no: &str,
) -> BotMessage {
    let quoted = |title: &String| match is_text {
        true => speech::phrase(cx, stack, "utter_in_quotes", &object([("value", title.as_str().into())])),
        false => title.clone(),
    };
    let is_verbatim = is_text && matches!(&options[..], [only] if only.title == cx.user_text().trim());
    let listed = cx
        .situation(stack)
        .locale()
        .either(&Vec::from_iter(options.iter().map(|option| quoted(&option.title))));
    let variables = object([
        ("options", listed.into()),
        ("is_verbatim", is_verbatim.into()),
        ("earlier", earlier.as_ref().map(quoted).into()),
    ]);
    let text = speech::phrase(cx, stack, READ_BACK, &variables);
    let buttons = with_refusal(cx, stack, options, no);
    BotMessage { buttons, response: Some(READ_BACK.into()), ..BotMessage::text(text) }
}

/// As a word within a sentence.
pub fn yes_or_no(cx: &Context, stack: &Stack, agreed: bool) -> String {
    let title = if agreed { "utter_button_yes" } else { "utter_button_no" };
    speech::phrase(cx, stack, title, &Object::new()).to_lowercase()
}

fn with_refusal(cx: &Context, stack: &Stack, mut options: Vec<Button>, no: &str) -> Vec<Button> {
    let title = |response| speech::phrase(cx, stack, response, &Object::new());
    let refusal = if let [only] = &mut options[..] {
        only.title = title("utter_button_yes");
        "utter_button_no"
    } else {
        "utter_button_neither"
    };
    options.push(Button::new(title(refusal), no));
    options
}
