
sources += files(
    'readers/cells.c',
    'readers/columns.c',
    'readers/events.c',
    'readers/json.c',
    'readers/rows.c',
    'readers/rrweb.c',
    'readers/table.c',
    'readers/unsupported.c',
    'readers/webdriver.c',
    'recording.c',
    'recording_frame.c',
    'recording_log.c',
)
