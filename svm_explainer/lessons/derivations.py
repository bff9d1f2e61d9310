"""Each lesson's derivation, as Markdown with formulas, for the chosen formulation.

They follow Daniel Hsu, "SVM optimization problem and its dual", and David S. Rosenberg, "SVM: Main
Takeaways from Duality".
"""

SOURCES = (
    "After Daniel Hsu, *SVM optimization problem and its dual*, and David S. Rosenberg, "
    "*SVM: Main Takeaways from Duality*."
)


def _page(*paragraphs: str | bool) -> str:
    """Join the paragraphs that apply. One that is all formula is set on a line of its own."""
    shown = [text for text in (*paragraphs, SOURCES) if isinstance(text, str)]
    return "\n\n".join(f"$$\n{text[2:]}\n$$" if text.startswith("$$") else text for text in shown)


def _f(bias: bool, x: str = "x_i") -> str:
    return rf"w\cdot {x}" + (" + b" if bias else "")


def _primal(hard: bool, bias: bool) -> str:
    over = "w" + ",b" * bias
    if hard:
        return rf"$$\min_{{{over}}}\ \tfrac12\|w\|^2 \quad\text{{s.t.}}\quad y_i({_f(bias)})\ge 1"
    return (
        rf"$$\min_{{{over}}}\ \tfrac12\|w\|^2 + \frac cn\sum_i \max\big(0,\ 1-y_i({_f(bias)})\big)"
    )


def _dual(hard: bool, bias: bool, product: str = r"\,x_i\cdot x_j") -> str:
    limits = r"\alpha_i\ge 0" if hard else r"0\le\alpha_i\le\tfrac cn"
    balance = r",\ \ \sum_i\alpha_i y_i=0" * bias
    return (
        rf"$$\max_\alpha\ \sum_i\alpha_i-\tfrac12\sum_{{i,j}}\alpha_i\alpha_j y_i y_j{product}"
        rf"\quad\text{{s.t.}}\quad {limits}{balance}"
    )


def margin(hard: bool, bias: bool) -> str:
    return _page(
        rf"The classifier is the sign of $f(x)={_f(bias, 'x')}$. A correctly classified point lies "
        r"at the distance $y_i f(x_i)/\|w\|$ from the boundary. Hsu calls that distance the "
        r"margin; Rosenberg uses the word for $y_i f(x_i)$.",
        r"Scaling $f$ moves no boundary, so we may ask for $y_i f(x_i)\ge 1$. Each point is then "
        r"at least $1/\|w\|$ away, on either side, and the shortest $w$ gives the widest band.",
        not hard and "A soft margin lets a point fall short of 1, and charges for the shortfall:",
        _primal(hard, bias),
        hard
        and r"At the optimum the least $y_i f(x_i)$ is exactly 1. If it were more, dividing by it "
        r"would give a shorter $w$ that is still feasible. There is a variable for each "
        "coordinate, and a constraint for each point.",
        bias
        and r"Moving every point by $t$ and replacing $b$ by $b-w\cdot t$ changes no term, because "
        "$b$ is not regularised. So the optimal $w$ does not depend on where the origin is.",
        r"**Hulls.** At the optimum $w=\sum_i\alpha_i y_i x_i$. "
        + (
            r"Both classes' $\alpha$ have the same sum $A$, so $w/A$ is a mixture of class +1 "
            "minus a mixture of class −1. The dual makes that difference as short as it can."
            if bias
            else r"With $A=\sum_i\alpha_i$, the point $w/A$ is a mixture of the $y_i x_i$. "
            r"The dual "
            "makes it as short as it can."
        )
        + ("" if hard else " No weight in a mixture exceeds $c/(nA)$, which shrinks the hulls."),
    )


def duality_game(hard: bool, bias: bool) -> str:
    slack = "" if hard else r" + \sum_i\big(\tfrac cn-\alpha_i\big)\xi_i"
    moves = "$w$" + ", $b$" * bias + ("" if hard else r" and slacks $\xi_i\ge0$")
    return _page(
        rf"The Optimizer chooses {moves}. The Adversary chooses $\alpha_i\ge 0$, and is paid",
        rf"$$L=\tfrac12\|w\|^2+\sum_i\alpha_i\big(1-y_i({_f(bias)})\big){slack}",
        "**If the Adversary moves second,** a broken constraint makes $L$ as large as they like, "
        "and otherwise they gain nothing. "
        + (
            ""
            if hard
            else r"With slack the constraint is $y_i f(x_i)\ge 1-\xi_i$, which the Optimizer can "
            "always meet, at $c/n$ for each unit: as if the Adversary's $\\alpha_i$ stopped there. "
        )
        + "So the Optimizer faces the primal problem:",
        _primal(hard, bias),
        r"**If the Optimizer moves second,** $L$ is a convex quadratic in $w$, least where its "
        r"gradient $w-\sum_i\alpha_i y_i x_i$ is 0.",
        bias and r"It is linear in $b$, so it is bounded below only if $\sum_i\alpha_i y_i=0$.",
        not hard
        and r"It is linear in $\xi_i\ge0$, so it is bounded below only if $\alpha_i\le c/n$.",
        "Putting that reply into $L$ leaves the Adversary with the dual problem:",
        _dual(hard, bias),
        "Moving second never hurts, which is **weak duality**:",
        r"$$\max_\alpha\min_w L\ \le\ \min_w\max_\alpha L",
        "For the SVM the two sides are equal, which is **strong duality**. The dual has no closed "
        r"form, because we do not know beforehand which $\alpha_i$ stop at a limit.",
    )


def solvers(hard: bool, bias: bool) -> str:
    return _page(
        "The problem is convex, and some point meets every inequality strictly"
        + (" (if the classes are separable)" if hard else "")
        + ". By Slater's theorem the primal optimum equals that of the dual:",
        _dual(hard, bias),
        "Any dual value is at most the optimum, and any primal value at least it. So their **gap** "
        "bounds the error of both, and tells a solver when to stop."
        + (r" A $w$ on the way is first rescaled so that its least $y_i f(x_i)$ is 1." * hard),
        r"**SMO** adds $y_i t$ to $\alpha_i$ and $-y_j t$ to $\alpha_j$, which keeps the balance. "
        "Along that line the dual is a parabola, with its peak at"
        if bias
        else r"**Coordinate ascent** adds $t$ to one $\alpha_i$. The dual is then a parabola, with "
        "its peak at",
        r"$$t=\frac{(y_i-f(x_i))-(y_j-f(x_j))}{K_{ii}+K_{jj}-2K_{ij}}"
        if bias
        else r"$$t=\frac{1-y_i f(x_i)}{K_{ii}}",
        "If the peak is outside the box, the step stops at the wall.",
        r"**Interior point** replaces each condition *multiplier × room = 0* by *multiplier × "
        r"room* $=\mu$, and takes Newton steps while $\mu$ falls. The gap "
        r"is the sum of these products.",
        r"**Pegasos** draws a point at step $t$ and sets $w\leftarrow(1-\frac1t)\,w$, adding "
        r"$\frac ct\,y_i x_i$ if that point has $y_i f(x_i)<1$. It needs a soft margin.",
    )


def support_vectors(hard: bool, bias: bool) -> str:
    products = r"\alpha_i\,\big(1-y_i f(x_i)\big)=0"
    if not hard:
        products = (
            r"\alpha_i\,\big(1-y_i f(x_i)-\xi_i\big)=0,\qquad\big(\tfrac cn-\alpha_i\big)\,\xi_i=0"
        )
    return _page(
        r"At the optimum $w=\sum_i\alpha_i y_i x_i$, and the gap between primal and dual is a sum "
        "of products, none negative. The gap is 0, so each product is:",
        f"$${products}",
        (
            r"So $\alpha_i>0$ forces $y_i f(x_i)=1$: every support vector is "
            r"$1/\|w\|$ from the boundary."
        )
        if hard
        else r"If $y_i f(x_i)>1$, the first forces $\alpha_i=0$. If $y_i f(x_i)<1$, then $\xi_i>0$ "
        r"and the second forces $\alpha_i=c/n$. So a multiplier strictly between its limits has "
        r"$y_i f(x_i)=1$. The six implications are these facts and their contrapositives.",
        r"A point on the margin may still have $\alpha_i=0$. Only $\alpha_i>0$ makes "
        "a support vector.",
        bias and r"For a free support vector $j$, multiplying $y_j f(x_j)=1$ by $y_j$ gives",
        bias and r"$$b=y_j-x_j\cdot w",
        bias and not hard and "If none is free, the conditions only confine $b$ to an interval.",
        r"Deleting a point with $\alpha_i=0$ leaves every condition true, so the optimum stays"
        + ("." if hard else ", provided that $C=c/n$ is held fixed."),
    )


def choosing_c(hard: bool, bias: bool) -> str:
    return _page(
        "Only a soft margin has a $c$. It weighs the average hinge loss against the norm:",
        _primal(False, bias),
        r"While the same points are free and bound, the free multipliers solve a fixed linear "
        r"system, $y_i f(x_i)=1$, whose right side is linear in $c$. So $\alpha$ and $f$ are "
        "**piecewise linear** in $c$, and every curve here is read off that one path.",
        r"With $\nu=\frac1c\sum_i\alpha_i$, at most $\nu n$ multipliers are at the ceiling $c/n$, "
        r"and at least $\nu n$ are positive. The $\nu$-SVM with this $\nu$ has the same boundary.",
        r"Leaving out a point with $\alpha_i=0$ leaves the fit optimal, and that point classified "
        "correctly. Hence, with $C=c/n$ held fixed,",
        r"$$\text{leave-one-out error}\ \le\ \frac{\text{number of support vectors}}{n}",
        "The least cross-validation error was itself chosen by looking, so it is a little "
        "optimistic. Judge the final model on points that had no part in choosing it.",
    )


def kernels(hard: bool, bias: bool) -> str:
    return _page(
        r"Replace each $x$ by features $\varphi(x)$. The dual needs only their inner products "
        r"$K(x,z)=\varphi(x)\cdot\varphi(z)$:",
        _dual(hard, bias, r"\,K(x_i,x_j)"),
        r"So does a prediction, and $w=\sum_i\alpha_i y_i\varphi(x_i)$ is never written out:",
        r"$$f(x)=\sum_i\alpha_i y_i\,K(x_i,x)" + "+b" * bias,
        r"In two dimensions, for example, $(x\cdot z+1)^2=\varphi(x)\cdot\varphi(z)$ with",
        r"$$\varphi(x)=\big(1,\ \sqrt2x_1,\ \sqrt2x_2,\ x_1^2,\ \sqrt2x_1x_2,\ x_2^2\big)",
        r"Degree $p$ in $d$ dimensions has $\binom{d+p}{p}$ features, but the kernel takes about "
        r"$d+p$ multiplications. The RBF kernel $e^{-\gamma\|x-z\|^2}$ has infinitely many.",
        r"For any numbers $v_i$, $\sum_{i,j}v_iv_jK(x_i,x_j)=\|\sum_i v_i\varphi(x_i)\|^2\ge0$. So "
        "a Gram matrix has no negative eigenvalue, and a function that gives one is no kernel.",
    )


def outliers(hard: bool, bias: bool) -> str:
    return _page(
        r"Take any convex loss $\ell$ of the margin $m_i=y_i f(x_i)$, with $C=c/n$:",
        rf"$$\min\ \tfrac12\|w\|^2+C\sum_i\ell\big(y_i({_f(bias)})\big)",
        "Setting the gradient to 0 shows that $w$ is again a sum over the points:",
        r"$$w=\sum_i\alpha_i y_i x_i,\qquad\alpha_i=-C\,\ell'(m_i)",
        "| loss | weight | far on its own side | far on the wrong side |\n|---|---|---|---|\n"
        "| hinge | $0$ to $C$ | $0$ | at most $C$ |\n"
        "| square | $2C(1-m)$ | negative | no cap |\n"
        r"| squared hinge | $2C\max(0,1-m)$ | $0$ | no cap |"
        "\n"
        "| logistic | $C/(1+e^m)$ | nearly $0$ | below $C$ |",
        r"A point's term in $w$ has length $|\alpha_i|\,\|x_i\|$. Capping $\alpha_i$ does not cap "
        "that, so under each of these losses one mislabelled point, far enough away, outweighs "
        "all the others. What hinge loss does ignore is a far point on the correct side.",
    )
