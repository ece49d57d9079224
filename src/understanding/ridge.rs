//! Ridge regression from embeddings to the class that they belong to.

/// An embedding, of length one.
pub type Vector = Vec<f32>;

/// Holds the weights near zero in directions that few examples speak for.
const PENALTY: f32 = 0.3;

/// For each class, the weights whose product with a vector is nearest to one for its own vectors and
/// to zero for all others. Solves `(XᵀX + λI) w = Xᵀy` through a Cholesky factor that all share.
pub fn fit(classes: &[&[Vector]]) -> Vec<Vector> {
    let vectors = classes.iter().copied().flatten();
    let size = vectors.clone().next().map_or(0, Vec::len);
    let columns: Vec<Vector> =
        (0..size).map(|at| vectors.clone().map(|vector| vector[at]).collect()).collect();

    let mut lower: Vec<Vector> = Vec::with_capacity(size);
    for column in &columns {
        let mut row = Vec::new();
        for (earlier, above) in columns.iter().zip(&lower) {
            row.push((dot(column, earlier) - dot(&row, above)) / above[row.len()]);
        }
        row.push((dot(column, column) + PENALTY - dot(&row, &row)).sqrt());
        lower.push(row);
    }
    classes.iter().map(|class| solve(&lower, sum(class))).collect()
}

fn solve(lower: &[Vector], mut x: Vector) -> Vector {
    for (at, row) in lower.iter().enumerate().take(x.len()) {
        x[at] = (x[at] - dot(&x[..at], row)) / row[at];
    }
    for (at, row) in lower.iter().enumerate().take(x.len()).rev() {
        x[at] /= row[at];
        let solved = x[at];
        x[..at].iter_mut().zip(row).for_each(|(earlier, factor)| *earlier -= factor * solved);
    }
    x
}

/// Over the length of the shorter.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn sum(vectors: &[Vector]) -> Vector {
    let size = vectors.first().map_or(0, Vec::len);
    (0..size).map(|at| vectors.iter().map(|vector| vector[at]).sum()).collect()
}
