//! The model providers that baton knows by name.

/// Each provider's name, its compatible address, and the variable that usually holds its key.
pub const PROVIDERS: &[(&str, &str, &str)] = &[
    ("openai", "https://api.openai.com/v1", "OPENAI_API_KEY"),
    ("anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
    ("deepinfra", "https://api.deepinfra.com/v1/openai", "DEEPINFRA_API_KEY"),
    ("deepseek", "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
    ("gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    ("groq", "https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    ("mistral", "https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    ("openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    ("together_ai", "https://api.together.xyz/v1", "TOGETHERAI_API_KEY"),
];

/// The variable that, if it is set, gives a provider's address.
pub const ADDRESS_VARIABLES: &[(&str, &str)] =
    &[("openai", "OPENAI_BASE_URL"), ("azure", "AZURE_API_BASE"), ("ollama", "OLLAMA_API_BASE")];

/// These have an `api_base` that does not speak OpenAI's API, or is not ours to call.
pub const INCOMPATIBLE_PROVIDERS: &[&str] = &["bedrock", "sagemaker", "rasa", "huggingface_local"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ModelApi {
    ChatCompletions,
    Responses,
}

/// Whether a model of this provider can be called, given an `api_base` or not.
pub fn is_supported_provider(provider: &str, has_api_base: bool) -> bool {
    let has_address = has_api_base
        || ADDRESS_VARIABLES.iter().any(|(name, _)| *name == provider)
        || PROVIDERS.iter().any(|(name, ..)| *name == provider);
    has_address && !INCOMPATIBLE_PROVIDERS.contains(&provider)
}
