//! The variables that a project's own command prompt can use.

use serde_json::json;

use super::*;
use crate::support::chat::Chat;

const PROMPT: &str = "\
{% for flow in available_flows if flow.name == 'order' %}{{ flow.description | to_json_escaped_string }}
{%- for slot in flow.slots %} {{ slot.name }}{% if slot.allowed_values %}={{ slot.allowed_values }}{% endif %}{% endfor %}{% endfor %}
{{ current_flow }} {{ current_slot }} {{ current_slot_type }}
{% for slot in flow_slots %}{{ slot.name }}:{{ slot.type }}:{{ slot.value }};{% endfor %}
{{ current_datetime.strftime('%A %d %B %Y, %H:%M') }} {{ current_datetime.tzname() }}
{{ user_message }}
{{ current_conversation }}";

#[tokio::test]
async fn a_projects_prompt_is_rendered_with_rasas_variables() {
    let setup = Chat::project(&[PIZZERIA]);
    setup.write("prompts/own.jinja2", PROMPT);
    setup.write(
        "config.yml",
        "pipeline: [{name: SingleStepLLMCommandGenerator, prompt_template: prompts/own.jinja2, timezone: UTC}]",
    );
    let chat = Chat::serve(setup).await;
    chat.post(json!({"event": "slot", "name": "mocked_datetime", "value": "2025-03-09T14:30:00Z"})).await;
    chat.model.says("StartFlow(order)\nSetSlot(size, small)").says("CancelFlow()");
    chat.types("a small pizza for me", &["utter_ask_quantity"]).await;
    chat.types("I have gone off the idea", &[CANCELLED, ANYTHING_ELSE]).await;
    let expected = "\
\"Order pizza.\" size=['Small', 'Large'] quantity
order quantity float
size:categorical:Small;quantity:float:undefined;confirmed:bool:undefined;
Sunday 09 March 2025, 14:30 UTC
I have gone off the idea
USER: a small pizza for me
AI: utter_ask_quantity
USER: I have gone off the idea";
    assert_eq!(chat.model.last_request().prompt().trim(), expected);
}
