"""The Regression lesson's CSV, and its script for scikit-learn's SVR."""

import textwrap

from svm_explainer.export import csv_file, script_file
from svm_explainer.export.scripting import beyond_libsvm, engine_import, script_on_points
from svm_explainer.export.spreadsheet import csv_text
from svm_explainer.page import Download, State

from .charts import axis_names
from .mathematics import Units

UNITS = """\
    # The fit is on (x - centre[0]) / size[0] and (y - centre[1]) / size[1], and so is epsilon.
    centre, size = np.array({centre}), np.array({size})
    x, y = rows.T
    scaled = (rows - centre) / size
    c, epsilon = {c!r}, {epsilon!r}
"""
WITH_SCIKIT_LEARN = """\
    model = SVR(C=c / len(y), epsilon=epsilon, **{arguments!r}, tol=1e-9)
    model.fit(scaled[:, :1], scaled[:, 1])
    scaled_prediction, support = model.predict, np.sort(model.support_)
"""
WITH_OUR_ENGINE = """\
    # SVR loses its precision on numbers this large, so this uses the engine of SVM Explainer.
    solution = solve(Regression(scaled[:, :1], scaled[:, 1], c, {kernel!r}, epsilon=epsilon))
    scaled_prediction, support = solution.decision_function, solution.support
"""
PREDICTION = """\


    def predict(x):
        inputs = (np.reshape(x, (-1, 1)) - centre[0]) / size[0]
        return centre[1] + size[1] * scaled_prediction(inputs)


    f = predict(x)
    print("support vectors:", support + 1)
    print("mean absolute residual:", np.abs(y - f).mean())
"""
LEAST_SQUARES = """\
    least_squares = np.polyfit(x, y, 1)
    print("least squares, slope and intercept:", least_squares)
"""


def script(state: State) -> Download:
    scene, solution, units = state.scene, state.solution, Units.of(state.scene)
    kernel = solution.problem.kernel
    imports, fit = "from sklearn.svm import SVR", WITH_SCIKIT_LEARN
    if beyond_libsvm([solution]):
        imports, fit = engine_import(kernel, "Regression", "solve"), WITH_OUR_ENGINE
    compared = scene["step"] == "outlier" and len(set(scene.points.X[:, 0])) > 1
    code = textwrap.dedent(UNITS + fit + PREDICTION + LEAST_SQUARES * compared).format(
        centre=units.centre.tolist(),
        size=units.size.tolist(),
        c=scene.c,
        epsilon=scene["epsilon"],
        arguments=kernel.sklearn_arguments(),
        kernel=kernel,
    )
    return script_file(script_on_points(scene.points, imports, code))


def spreadsheet(state: State) -> Download:
    """Predictions, residuals and slack are in the units of y."""
    scene, solution, units = state.scene, state.solution, Units.of(state.scene)
    X, n = scene.points.X, len(scene.points)
    f = units.centre[1] + units.size[1] * solution.decision_function(solution.problem.X)
    ours: dict[str, list[object]] = {
        "prediction": f.tolist(),
        "residual": (X[:, 1] - f).tolist(),
        "slack": (units.size[1] * (solution.slack[:n] + solution.slack[n:])).tolist(),
        "beta": solution.beta.tolist(),
    }
    theirs = list(zip(axis_names(scene), X.T.tolist(), strict=True))
    return csv_file("svm-points.csv", csv_text(theirs, ours))
