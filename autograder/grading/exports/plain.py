"""Exports for teachers with no LMS: a workbook, the CSV, and the feedback pages in one zip."""

import io

import pandas as pd
from openpyxl.styles import Font

from autograder.grading.exports.common import Export, Request, feedback_zip
from autograder.grading.reports import statistics
from autograder.grading.reports.grades import grade_table, grades_csv
from autograder.grading.reports.writing import GRADES

_HEADINGS = {
    "student_id": "Identificação",
    "name": "Nome",
    "score": "Nota",
    "max_score": "Nota máxima",
    "status": "Situação",
    "pending_review": "Revisões pendentes",
    "notes": "Observações",
    "late_penalty": "Desconto por atraso",
}
_STATISTICS = {
    "name": "Exercício",
    "points": "Vale",
    "average": "Média",
    "full": "Notas cheias",
    "blank": "Sem resposta",
}


def xlsx(request: Request) -> Export:
    grades = grade_table(request.results).drop(columns=["lms_id", "gradebook_id", "remarks"])
    grades["status"] = grades["status"].replace("attention", "atenção")
    exercises = statistics.difficulty(request.results)[list(_STATISTICS)].round(2)
    sheets = {
        "Notas": grades.rename(columns=_HEADINGS),
        "Exercícios": exercises.rename(columns=_STATISTICS),
    }
    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer, engine="openpyxl") as writer:
        for title, table in sheets.items():
            table.to_excel(writer, sheet_name=title, index=False, freeze_panes=(1, 0))
            for column in writer.sheets[title].columns:
                longest = max(len(str(cell.value or "")) for cell in column)
                writer.sheets[title].column_dimensions[column[0].column_letter].width = min(
                    longest + 3, 50
                )
                column[0].font = Font(bold=True)
                for cell in column:
                    if cell.data_type in ("f", "e"):  # openpyxl takes "=1+1" for a formula
                        cell.data_type, cell.quotePrefix = "s", True
    return Export({"notas.xlsx": buffer.getvalue()})


def csv(request: Request) -> Export:
    return Export({GRADES: grades_csv(request.results)})


def feedback(request: Request) -> Export:
    pages = {f"{standing.key}.html": standing for standing in request.results.graded}
    return Export({"devolutivas.zip": feedback_zip(request, pages)})
