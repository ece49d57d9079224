//! The arithmetic of embeddings, and ridge regression.

/// An embedding, of length one.
pub type Vector = Vec<f32>;

/// Solves `(K + penalty·I) x = target` through a Cholesky factor. `lower` has the rows of `K`, each up to its
/// diagonal.
pub fn solve(mut lower: Vec<Vec<f32>>, penalty: f32, mut target: Vec<f32>) -> Vec<f32> {
    for at in 0..lower.len() {
        let (above, rest) = lower.split_at_mut(at);
        let row = &mut rest[0];
        for (column, earlier) in above.iter().enumerate() {
            row[column] = (row[column] - dot(&row[..column], &earlier[..column])) / earlier[column];
        }
        // Rounding, or a likeness that is no true inner product, must not leave a negative to take the root of.
        row[at] = (row[at] + penalty - dot(&row[..at], &row[..at])).max(penalty).sqrt();
        target[at] = (target[at] - dot(&target[..at], &row[..at])) / row[at];
    }
    for (at, row) in lower.iter().enumerate().rev() {
        target[at] /= row[at];
        let solved = target[at];
        target[..at].iter_mut().zip(row).for_each(|(earlier, factor)| *earlier -= factor * solved);
    }
    target
}

/// Sums in several lanes, since the compiler may not reorder one sum to use vector instructions.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    const LANES: usize = 16;
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_solution_satisfies_its_equations() {
        let mut random = fastrand::Rng::with_seed(7);
        let points = Vec::from_iter((0..20).map(|_| Vec::from_iter((0..37).map(|_| random.f32() - 0.5))));
        let lower = (1..=20).map(|row| points[..row].iter().map(|it| dot(&points[row - 1], it)).collect());
        let target = Vec::from_iter((0..20).map(|_| random.f32()));
        let solved = solve(lower.collect(), 0.25, target.clone());
        for (at, point) in points.iter().enumerate() {
            let product = |other: &Vector| point.iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
            let sum: f32 = points.iter().zip(&solved).map(|(other, weight)| product(other) * weight).sum();
            assert!((sum + 0.25 * solved[at] - target[at]).abs() < 1e-4);
        }
    }
}
