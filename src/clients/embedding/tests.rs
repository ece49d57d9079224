use super::{Model, SharedEmbedder};

/// How each vector begins when it is computed in floating point, from the tokens that Hugging Face gives.
const EXACT: [(Model, &str, [f32; 12]); 4] = [
    (
        Model::English,
        "I lost my card in the Café São João, can't you block it? 🙁",
        [-0.076, 0.055, 0.008, 0.028, 0.060, 0.048, 0.017, -0.064, 0.021, -0.089, 0.018, -0.059],
    ),
    (
        Model::English,
        "我想 unsubscribe\u{200b} from ＡＬＬ e-mails",
        [-0.130, -0.006, 0.062, 0.039, 0.082, -0.056, 0.107, -0.117, 0.060, 0.020, 0.011, -0.052],
    ),
    (
        Model::Multilingual,
        "Ich möchte meine Karte für 3½ Tage sperren 🙁",
        [-0.022, -0.013, -0.030, -0.055, 0.015, 0.034, -0.007, -0.037, -0.082, 0.023, 0.026, 0.007],
    ),
    (
        Model::Multilingual,
        "我想取消我的订单，ＯＫ？",
        [0.003, -0.010, 0.024, -0.022, -0.048, -0.073, 0.049, 0.011, 0.015, 0.007, -0.029, 0.066],
    ),
];

#[tokio::test]
#[ignore = "needs to download the embedding models"]
async fn the_real_models_give_nearly_their_exact_vectors() {
    let embedders = SharedEmbedder::default();
    for (model, text, exact) in EXACT {
        let embedder = embedders.get(model, None).await.unwrap();
        let vector = embedder.lanes.message(text).await.unwrap();
        assert!(
            vector.iter().zip(exact).all(|(got, exact)| (got - exact).abs() < 0.01),
            "{text}: {vector:?}"
        );
        let vector = embedder.embed(text).await.unwrap();
        assert_eq!(embedder.embed_all(&["another".into(), text.into()]).await.unwrap()[1], vector);
    }
}

#[tokio::test]
#[ignore = "needs to download the embedding model"]
async fn small_talk_is_not_like_a_short_request() {
    let embedder = SharedEmbedder::default().get(Model::Multilingual, None).await.unwrap();
    let cosine = async |one, other| {
        let (one, other) = (embedder.embed(one).await.unwrap(), embedder.embed(other).await.unwrap());
        one.iter().zip(other).map(|(one, other)| one * other).sum::<f32>()
    };
    for said in ["hallo", "passt", "weiß nicht", "tschüss"] {
        assert!(cosine(said, "bin ich im Minus").await < 0.45, "{said}");
    }
    assert!(cosine("hallo", "hello").await > 0.8);
}
