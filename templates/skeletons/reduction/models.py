"""The input, and the candidates. Any scikit-learn decomposition or pipeline can join the list."""

from sklearn.decomposition import PCA

from advisor_runtime import Candidate, TableEncoder


def encoder() -> TableEncoder:
    """Every candidate gets scaled numbers, one-hot categories and, of texts, sparse n-grams.

    For a decomposition that takes no sparse matrix, "dense" gives the topics of texts instead.
    """
    return TableEncoder("onehot")


def candidates(k: int) -> list[Candidate]:
    """Each gives `k` components, and needs a `transform` for new rows.

    A later one is selected only if it rebuilds hidden cells better by over one standard error. To
    use one regardless, such as FactorAnalysis(k, rotation="varimax"), list it alone.
    """
    return [
        Candidate("pca", PCA(k), description="principal components (PCA)"),
    ]
