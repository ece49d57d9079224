use super::{Model, SharedEmbedder};

/// How each vector begins when it is computed in floating point, from the tokens that Hugging Face gives.
const EXACT: [(Model, &str, [f32; 12]); 4] = [
    (
        Model::English,
        "I lost my card in the Café São João, can't you block it? 🙁",
        [-0.075, 0.074, 0.015, 0.031, 0.062, 0.047, 0.018, -0.064, 0.033, -0.085, 0.037, -0.055],
    ),
    (
        Model::English,
        "我想 unsubscribe\u{200b} from ＡＬＬ e-mails",
        [-0.131, 0.008, 0.068, 0.044, 0.081, -0.062, 0.101, -0.120, 0.064, 0.010, 0.038, -0.058],
    ),
    (
        Model::Multilingual,
        "Ich möchte meine Karte für 3½ Tage sperren 🙁",
        [-0.019, -0.005, -0.032, -0.044, 0.018, 0.028, -0.003, -0.032, -0.080, 0.022, 0.033, 0.008],
    ),
    (
        Model::Multilingual,
        "我想取消我的订单，ＯＫ？",
        [0.004, -0.005, 0.025, -0.013, -0.042, -0.073, 0.046, 0.014, 0.016, 0.004, -0.026, 0.069],
    ),
];

#[tokio::test]
#[ignore = "needs to download the embedding models"]
async fn the_real_models_give_nearly_their_exact_vectors() {
    let embedders = SharedEmbedder::default();
    for (model, text, exact) in EXACT {
        let embedder = embedders.get(model, None).await.unwrap();
        let vector = embedder.embed(text).await.unwrap();
        assert!(
            vector.iter().zip(exact).all(|(got, exact)| (got - exact).abs() < 0.01),
            "{text}: {vector:?}"
        );
        assert_eq!(embedder.embed_all(&["another".into(), text.into()]).await.unwrap()[1], vector);
    }
}
