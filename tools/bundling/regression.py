import numpy as np
from scipy.optimize import minimize
from scipy.special import expit


def fit_logistic(
    inputs: np.ndarray, targets: np.ndarray, inverse_penalty: float
) -> tuple[np.ndarray, float]:
    """The weights and bias. Unlike scikit-learn's, it takes probabilities as targets."""

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        weights, bias = parameters[:-1], parameters[-1]
        logits = inputs @ weights + bias
        errors = expit(logits) - targets
        value = np.sum(np.logaddexp(0, logits) - targets * logits)
        gradient = np.r_[inputs.T @ errors + weights / inverse_penalty, errors.sum()]
        return value + weights @ weights / (2 * inverse_penalty), gradient

    fitted = minimize(loss, np.zeros(inputs.shape[1] + 1), jac=True, method="L-BFGS-B").x
    return fitted[:-1], fitted[-1]
