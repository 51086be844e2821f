"""Reading exports and club sheets, and writing ours."""

from core.files.contents import Contents
from core.files.reader.files import read, read_apart, read_pairs
from core.files.reader.guessing.evidence import Known
from core.files.server_export.writing import can_be_read_back, server_csv
from core.files.writer.letterboxd import letterboxd_csvs
from core.files.writer.spreadsheets import csv_text, listing_csv, workbook

__all__ = [
    "Contents",
    "Known",
    "can_be_read_back",
    "csv_text",
    "letterboxd_csvs",
    "listing_csv",
    "read",
    "read_apart",
    "read_pairs",
    "server_csv",
    "workbook",
]
