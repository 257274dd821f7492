"""Configuração do nbgrader para esta pasta de curso. O comando `aurora` também a lê."""

from autograder.publishing import editions
from autograder.reports import stock

c = get_config()  # noqa: F821

# O nome do curso na pasta de troca do nbgrader (release_assignment, collect, release_feedback).
c.CourseDirectory.course_id = "aurora"
# c.Exchange.root = "/srv/nbgrader/exchange"

# O desconto por atraso fica em avaliacao.toml. Sem ele, vale o LateSubmissionPlugin do nbgrader.

# generate_assignment: os cadernos dos estudantes saem sem o gabarito.
editions.configure(c)

# autograde, generate_feedback e formgrader: nenhum código de estudante é executado.
stock.configure(c)
