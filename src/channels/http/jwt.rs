//! Checks users' tokens, and reads from each its conversation and the slots that it vouches for.

use anyhow::{Context, bail, ensure};
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, AlgorithmFamily, DecodingKey, Validation};
use serde_json::Value;

use crate::channels::caller::Caller;
use crate::project::{Object, Project, Secret};

/// What RFC 7518 asks of HS256.
const SHORTEST_SECRET: usize = 32;

#[derive(Clone, Default)]
pub struct JwtOptions {
    pub key: Option<String>,
    pub method: Option<String>,
    pub audience: Option<String>,
    /// Each is `SLOT=CLAIM`.
    pub slots: Vec<String>,
}

pub struct JwtVerifier {
    key: DecodingKey,
    validation: Validation,
    /// Each slot with its claim.
    slots: Vec<(String, String)>,
}

impl JwtVerifier {
    /// `None` if neither the options nor the project's Socket.IO channel has a key.
    pub fn new(options: &JwtOptions, project: &Project) -> anyhow::Result<Option<Self>> {
        let channel = project.settings.socketio.as_ref();
        let in_project = channel
            .and_then(|channel| Some((Secret::reveal(channel.jwt_key.as_ref()?), &*channel.jwt_method)));
        let Some((key, method)) = options.key.as_deref().map(|key| (key, "HS256")).or(in_project) else {
            let needs_key =
                options.method.is_some() || options.audience.is_some() || !options.slots.is_empty();
            ensure!(!needs_key, "the other JWT settings need BATON_JWT_KEY");
            return Ok(None);
        };
        let method = options.method.as_deref().unwrap_or(method);
        let algorithm: Algorithm =
            method.parse().ok().with_context(|| format!("`{method}` is not a JWT algorithm"))?;

        let mut validation = Validation::new(algorithm);
        validation.validate_nbf = true;
        if let Some(audience) = &options.audience {
            validation.set_audience(&[audience]);
            validation.required_spec_claims.insert("aud".into());
        }
        let slots =
            options.slots.iter().map(|pair| slot_and_claim(pair, project)).collect::<Result<_, _>>()?;
        let key =
            decoding_key(key, algorithm).with_context(|| format!("the JWT key does not suit {method}"))?;
        Ok(Some(Self { key, validation, slots }))
    }

    /// The error is for the caller to read.
    pub fn verify(&self, token: &str) -> Result<Caller, String> {
        let decoded = jsonwebtoken::decode::<Object>(token, &self.key, &self.validation);
        let claims = decoded.map_err(|error| refusal(error.kind()))?.claims;
        let subject = claims.get("sub").and_then(Value::as_str).filter(|subject| !subject.is_empty());
        let subject = subject.ok_or("the JWT has no `sub`")?;
        // A claim that has been withdrawn clears its slot.
        let value = |claim: &String| claims.get(claim).cloned().unwrap_or_default();
        let claims = self.slots.iter().map(|(slot, claim)| (slot.clone(), value(claim))).collect();
        Ok(Caller { authenticated: true, subject: Some(subject.to_owned()), claims, ..Caller::default() })
    }
}

fn decoding_key(key: &str, algorithm: Algorithm) -> anyhow::Result<DecodingKey> {
    Ok(match algorithm.family() {
        // Whoever has the public key could sign with it.
        AlgorithmFamily::Hmac if key.contains("-----BEGIN") => bail!("it is a PEM key; set BATON_JWT_METHOD"),
        AlgorithmFamily::Hmac if key.trim().len() < SHORTEST_SECRET => bail!(
            "a secret of under {SHORTEST_SECRET} bytes can be guessed from any one token; `openssl rand -hex 32` makes a good one"
        ),
        AlgorithmFamily::Hmac => DecodingKey::from_secret(key.as_bytes())?,
        AlgorithmFamily::Rsa => DecodingKey::from_rsa_pem(key.as_bytes())?,
        AlgorithmFamily::Ec => DecodingKey::from_ec_pem(key.as_bytes())?,
        AlgorithmFamily::Ed => DecodingKey::from_ed_pem(key.as_bytes())?,
    })
}

fn slot_and_claim(pair: &str, project: &Project) -> anyhow::Result<(String, String)> {
    let (slot, claim) =
        pair.trim().split_once('=').with_context(|| format!("--jwt-slots: `{pair}` is not SLOT=CLAIM"))?;
    ensure!(project.slots.contains_key(slot), "--jwt-slots: the project has no slot `{slot}`");
    Ok((slot.to_owned(), claim.to_owned()))
}

fn refusal(kind: &ErrorKind) -> String {
    match kind {
        ErrorKind::ExpiredSignature => "the JWT has expired".into(),
        ErrorKind::ImmatureSignature => "the JWT is not valid yet".into(),
        ErrorKind::InvalidAudience => "the JWT's `aud` is not the one that BATON_JWT_AUDIENCE names".into(),
        ErrorKind::MissingRequiredClaim(claim) => format!("the JWT has no `{claim}`"),
        _ => "the JWT is malformed, or is not signed with this server's key and algorithm".into(),
    }
}
