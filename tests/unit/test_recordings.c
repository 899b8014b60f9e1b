// Reading each kind of pointer recording, and framing it for a scene.
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "core/limits.h"
#include "timeline/recording.h"

#define HEADER "time,x,y,down\n"
#define GESTURE "0,10.5,20,0\n0.016,12,-22,1\n0.125,1400,30.25,1\n0.25,18,40,0\n"
#define CLICK "0,1,2,0\n0.016,3,4,1\n0.032,5,6,1\n0.048,7,8,0\n"
#define POINTER_ACTIONS(actions) "{'type':'pointer','actions':[" actions "]}"
#define RRWEB_EVENTS                                                                                \
    "{'type':4,'data':{'width':800,'height':600},'timestamp':1700000000000},"                       \
    "{'type':2,'data':{'node':{'type':3,'data':{'source':2,'type':1,'x':9,'y':9}}},'timestamp':1}," \
    "{'type':3,'data':{'source':2,'type':1,'x':3,'y':4},'timestamp':1700000000116},"                \
    "{'type':3,'data':{'source':2,'type':0,'x':7,'y':8},'timestamp':1700000000148},"                \
    "{'type':3,'data':{'source':2,'type':2,'x':7,'y':8},'timestamp':1700000000149},"                \
    "{'type':3,'data':{'source':3,'x':0,'y':500},'timestamp':1700000000150},"                       \
    "{'type':3,'data':{'source':1,'positions':[{'x':1,'y':2,'timeOffset':-100},"                    \
    "{'x':5,'y':6,'timeOffset':-68}]},'timestamp':1700000000200}"

/// In `text`, single quotes stand for double ones.
typedef struct example {
    const char *text;
    const char *expected; ///< The rows under the native header, or part of the refusal.
    reel_reading reading;
} example;

static const example readable[] = {
    // As spreadsheets and people save a table.
    {HEADER GESTURE, GESTURE},
    {"\xEF\xBB\xBFTime;X;Y;Down\r\n0;10,5;20;FALSE\r\n0,016;12;-22;TRUE\r\n;;;\r\n0,125;1400;30,25;True\r\n"
     "\r\n0,25;18;40;false",
     GESTURE},
    {"Take 2: 'time', x and y\n\nnote\tdown\ty\tx\ttime\na, b\t0\t20\t10.5\t0\n\t1\t-22\t12\t0.016\n"
     "'two\nlines'\t1\t30.25\t1400\t0.125\n5' disk\t0\t40\t18\t2.5e-1\n",
     GESTURE},
    {"sep=,\r'time' , x, y, down,type,\r'0','10,5',20,no,start\r# a comment\r'0,016',12,-22,yes\r"
     "'0,125',1400,'30,25',1.0,,\r'0,25',18,40,0",
     GESTURE},
    {"time,x,y,down\nms,px,px,\n0,1,2,0\n16,3,4,1\n32,5,6,1\n48,7,8,0\n", CLICK},
    {"time_ms,x,y,down\n,px,px,\n0,1,2,0\n16,3,4,1\n32,5,6,1\n48,7,8,0\n", CLICK},
    {HEADER "-,-,-,-\n0,1,2,0\n", "0,1,2,0\n"},
    // Only a native file keeps its clock.
    {HEADER "2,1,2,0\n1,3,4,1\n2,5,6,1\n", "1,3,4,1\n2,1,2,0\n2,5,6,1\n"},
    {HEADER "1700000000.5,1,2,0\n1700000000.516,3,4,1\n", "0,1,2,0\n0.016,3,4,1\n"},
    {HEADER "500,1,2,0\n516,3,4,1\n", "0,1,2,0\n0.016,3,4,1\n", {.time_unit = "ms"}},
    // Other loggers' tables.
    {"record timestamp,client timestamp,button,state,x,y\n0,0,NoButton,Move,1,2\n0,0.016,Left,Pressed,3,4\n"
     "0,0.02,Scroll,Up,0,0\n0,0.021,NoButton,Move,65535,65535\n0,0.032,NoButton,Drag,5,6\n"
     "9,0.048,Left,Released,7,8\n",
     CLICK},
    {"client timestamp,button,state,x,y\n900,Right,Pressed,1,2\n916,Left,Pressed,3,4\n"
     "932,Right,Released,5,6\n948,Left,Released,7,8\n",
     CLICK},
    {"timestamp,event_type,x,y\n1700000000.1,move,1,2\n1700000000.116,click_pressed,3,4\n"
     "1700000000.132,move,5,6\n1700000000.148,click_released,7,8\n",
     CLICK},
    {"UTC,x_coord,y_coord,click\n2022-08-15 23:59:59.990,1,2,None\n2022-08-16 00:00:00.006,3,4,Button.left\n"
     "2022-08-16T02:00:00.022+02:00,5,6,Button.left\n2022/08/16 00:00:00.038,7,8,None\n",
     CLICK},
    {"timeInMsSinceStart;x;y;button\n0,5;1;2;0\n16,5;3;4;1\n32,5;5;6;1\n48,5;7;8;0\n", CLICK},
    {"cursor timestamp xpos ypos event xpath\n0 1700000000000 0 0 load /\n"
     "0 1700000000100 1 2 mousemove /a b\n0 1700000000116 3 4 mousedown /\n0 1700000000132 5 6 mousemove /\n"
     "0 1700000000148 7 8 mouseup /\n0 1700000000149 7 8 click /\n",
     CLICK},
    {"t,x,y,action,button\n0,1,2,move,\n16,3,4,down,1\n32,5,6,up,3\n48,7,8,up,1\n", CLICK},
    {"t,x,y,action,button\n0,1,2,down,1\n16,3,4,down,0\n32,5,6,up,1\n48,7,8,up,0\n", CLICK},
    {"t,x,y,event\n1:59.9,1,2,move\n2:00.4,3,4,click\n", "0,1,2,0\n0.5,3,4,1\n0.5,3,4,0\n"},
    {"t,x,y\n1700000000000000000,1,2\n1700000000016000000,3,4\n", "0,1,2,0\n0.016,3,4,0\n"},
    {"mm,0,1,2\nmd,16,3,4\nmm,32,5,6\nmu,48,7,8\n", CLICK, {.columns = "event=1,time=2,x=3,y=4"}},
    {"A title\nwhen;a;b;state\n0;1;2;Move\n16;3;4;Pressed\n32;5;6;Drag\n48;7;8;Released\n",
     CLICK,
     {.columns = "time=1,x=2,y=3"}},
    {"when,x,left,y,b,type\n0,9,1,2,0,?\n16,9,3,4,1,?\n32,9,5,6,1,?\n48,9,7,8,0,?\n",
     CLICK,
     {.columns = "time=When, x=left,down=5,event=none"}},
    // JSON events.
    {"{'time_stamp':5,'action':'move','x':1,'y':2}\n{'time_stamp':5.01,'action':'press','name':'a'}\n"
     "{'time_stamp':5.016,'action':'click','x':3,'y':4,'button':'left','pressed':true}\n\n"
     "{'time_stamp':5.02,'action':'release','name':'a'}\n{'time_stamp':5.03,'action':'scroll','x':0,'y':0}\n"
     "{'time_stamp':5.032,'action':'click','x':5,'y':6,'button':'right','pressed':false}\n"
     "{'time_stamp':5.048,'action':'click','x':7,'y':8,'button':'left','pressed':false}\n",
     CLICK},
    {"{'screen':{'x':1920,'y':1080},'events':[{'type':'pointermove','timeStamp':0,'pageX':9,'clientX':1,"
     "'clientY':2,'button':-1,'buttons':2},{'type':'mousemove','timeStamp':1,'clientX':1,'clientY':2},"
     "{'type':'pointermove','timeStamp':16,'clientX':3,'clientY':4,'button':0,'buttons':3},"
     "{'type':'pointerover','timeStamp':20,'clientX':3,'clientY':4},"
     "{'type':'pointermove','timeStamp':32,'clientX':5,'clientY':6,'button':2,'buttons':1},"
     "{'type':'pointerup','timeStamp':48,'clientX':7,'clientY':8,'button':0,'buttons':0},"
     "{'type':'mouseup','timeStamp':49,'clientX':7,'clientY':8},"
     "{'type':'click','timeStamp':50,'x':7,'y':8}]}",
     CLICK},
    {"[{'type':'pointerdown','t':0,'x':1,'y':2,'pointerId':5},{'type':'pointerdown','t':8,'x':9,'y':9,"
     "'pointerId':6},{'type':'pointerup','t':16,'x':3,'y':4,'pointerId':5},"
     "{'type':'pointermove','t':20,'x':9,'y':9,'pointerId':6}]",
     "0,1,2,1\n0.016,3,4,0\n"},
    {"[{'type':'touchstart','timeStamp':1,'touches':[{'clientX':1,'clientY':2}]},"
     "{'type':'touchend','timeStamp':2,'touches':[]}]",
     "0,1,2,1\n0.001,1,2,0\n"},
    {"[{'rt':5},{'mouse_tracking_data':[{'x':1,'y':2,'t':10,'event':'mousemove'},{'x':3,'y':4,'t':11,"
     "'event':'mousedown'}]},{'mouse_tracking_data':[{'x':5,'y':6,'t':0,'event':'mouseup'}]}]",
     "0,1,2,0\n0.001,3,4,1\n0.501,5,6,0\n"},
    {"[[0,1,2],[16,3,4]]", "0,1,2,0\n0.016,3,4,0\n", {.columns = "time=1,x=2,y=3"}},
    {"[{'\\u00e9':0,'x':'1','y':2}]", "0,1,2,0\n", {.columns = "time=\xC3\xA9"}},
    // rrweb and its wrappers.
    {"[" RRWEB_EVENTS "]", CLICK},
    {"{'session':{'id':1},'events':[" RRWEB_EVENTS "]}", CLICK},
    {"{'window_id':'a','data':[]}\n{'window_id':'a','data':[" RRWEB_EVENTS "]}\n", CLICK},
    {"{'data':{'snapshotsByWindowId':{'a':[" RRWEB_EVENTS "]}}}", CLICK},
    // WebDriver: a pause holds, a long move is subdivided, and other sources lengthen a tick.
    {"{'actions':[{'type':'pointer','actions':[{'type':'pointerMove','x':100,'y':100},"
     "{'type':'pointerDown','button':0},{'type':'pause','duration':200},"
     "{'type':'pointerMove','x':60,'y':0,'origin':'pointer','duration':300},"
     "{'type':'pointerDown','button':0},{'type':'pointerUp','button':0}]}]}",
     "0,100,100,0\n0,100,100,1\n0.2,100,100,1\n0.3,120,100,1\n0.4,140,100,1\n0.5,160,100,1\n0.5,160,100,0\n"},
    {"[{'type':'key','actions':[{'type':'pause','duration':100},{'type':'pause','duration':80}]},"
     "{'type':'pointer','actions':[{'type':'pointerMove','x':10,'y':0},"
     "{'type':'pointerMove','x':20,'y':0,'duration':30},{'type':'pointerMove','x':50,'y':0},"
     "{'type':'pause','duration':1000}]}]",
     "0,0,0,0\n0.1,10,0,0\n0.13,20,0,0\n0.18,20,0,0\n0.18,50,0,0\n1.18,50,0,0\n"},
};

#define TEN_ROWS "10,1,1\n11,1,1\n12,1,1\n13,1,1\n14,1,1\n15,1,1\n16,1,1\n17,1,1\n18,1,1\n19,1,1\n"

static const example refused[] = {
    {" \n", "take: the recording is empty"},
    {HEADER, "no pointer positions"},
    {"Title\r\n\r\ntime,x,y,down\r\n0,1,2,0\r\n\r\n0.1,oops,2,0\r\n", "take:6:1: x is 'oops'"},
    {HEADER "0,1,,0\n0.1,1,2,maybe\n", "take:3:1: down is 'maybe'"},
    {HEADER "0,1,2,0\n0.1,1,2", "take:3:1: 'down' has no value"},
    {HEADER "nan,1,2,0\n", "take:2:1: time is 'nan'"},
    {HEADER "0,1e999,2,0\n", "take:2:1: x is '1e999'"},
    {HEADER "0,0x10,2,0\n", "take:2:1: x is '0x10'"},
    {HEADER "0,5,1,2,0\n", "take:2:1: this row has 5 cells"},
    {HEADER "0,1,2,0\n1,'1,2,0\n2,1,2,0\n", "take:3:1: a quote"},
    {"time;x;y;down\n0,5;1.250;2;0\n", "take:2:1: '1.250' and the earlier '0,5'"},
    {"t\tx\ty\n0\t990\t2\n16\t1,250\t2\n", "take:3:1: the mark in '1,250'"},
    {"t\tx\ty\n0\t990\t2\n16\t1.250\t2\n", "take:3:1: the mark in '1.250'"},
    {"t,x,y,event\n0,1,2,mvoe\n", "take:2:1: event is 'mvoe'"},
    {"t,x,y\nMonday 10:00:00,1,2\n", "take:2:1: time is 'Monday"},
    {"t,x,y\n0,1,2\n1,1,2\n2,1,2\n", "--time-unit"},
    {"t_s,x,y\n9,1,1\n" TEN_ROWS "0,1,1\n", "take:13:1: the time goes back"},
    {"time,x,X,y\n0,1,2,3\n", "take:1:1: 'x' appears twice"},
    {"time,x,height\n0,1,2\n", "take:1:1: no column is named like 'y'"},
    {"0,1,2\n", "--columns"},
    {"0,oops,2\n16,3,4\n", "take:1:1: x is 'oops'", {.columns = "time=1,x=2,y=3"}},
    {HEADER CLICK, "no column 'state' for down", {.columns = "down=state"}},
    {HEADER CLICK, "did you mean 'time'", {.columns = "tiem=1"}},
    {HEADER CLICK, "count columns from 1", {.columns = "x=0"}},
    {HEADER CLICK, "'hours' is not a time unit", {.time_unit = "hours"}},
    {"{'t':0,'x':1,'y':2}\n{'t':16,'x':null,'y':2}\n", "take:2:1: 'x' has no value"},
    {"{'t':0,'x':1,'y':2}\n{'t':16,'x':1,", "take:2:1: the file ends"},
    {"[{'t':0,'x':1,'y':2},\n {'t':16 'x':1}]", "take:2:10: expected ',' or '}'"},
    {"{'name':'package'}", "no list in this JSON"},
    {"// Exported today\r\n[" RRWEB_EVENTS "]", "take:1:1: JSON has no comments"},
    {"[{'type':3,'timestamp':1700000000.1,'data':{'source':2,'type':1,'x':1,'y':2}}]", "looks like seconds"},
    {"[" RRWEB_EVENTS "]", "rrweb has fixed fields", {.columns = "x=a"}},
    {"[{'type':3,'timestamp':5,'data':{'source':2,'type':1,'x':3}}]", "lacks a number for its x or y"},
    {"[" POINTER_ACTIONS("{'type':'pointerMove','x':1,'y':1,'origin':{'element-6066':'a'}}") "]",
     "an element"},
    {"[" POINTER_ACTIONS("{'type':'pointerMove','x':1,'y':1,'duration':1e15}") "]", "limit of 2 hours"},
    {"[" POINTER_ACTIONS("{'type':'pause','duration':-1}") "]", "not a duration"},
    {"['x\\u009c','x\\u009c']", "packed rrweb"},
    {"# EVEMU 1.3\n", "evemu"},
    {"# libinput record\n", "libinput"},
    {"trial,mouse.x,mouse.y\n1,'[0.1, 0.2]','[0.3, 0.4]'\n", "PsychoPy"},
    {"timestamps,xpos,ypos\n'[0, 10]','[1, 2]','[3, 4]'\n", "mousetrap"},
};

static reel_recording *parse(const example *given, GError **error)
{
    g_autofree char *text = g_strdelimit(g_strdup(given->text), "'", '"');
    return reel_recording_parse("take", text, strlen(text), &given->reading, error);
}

static const reel_sample *sample_at(const GArray *samples, guint index)
{
    return &g_array_index(samples, reel_sample, index);
}

static char *print(const GArray *samples)
{
    GString *csv = g_string_new(NULL);
    reel_samples_print(sample_at(samples, 0), samples->len, csv);
    return g_string_free(csv, false);
}

static void assert_rows(const GArray *samples, const char *rows)
{
    g_autofree char *csv = print(samples);
    g_assert_cmpstr(csv + strlen(HEADER), ==, rows);
}

static void assert_mentions(const char *text, const char *part)
{
    if (!strstr(text, part))
        g_test_fail_printf("expected '%s' in: %s", part, text);
}

static void test_readable(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(readable); i++) {
        g_test_message("example %zu", i);
        g_autoptr(GError) error = NULL;
        g_autoptr(reel_recording) recording = parse(&readable[i], &error);
        g_assert_no_error(error);
        assert_rows(recording->samples, readable[i].expected);
    }
}

static void test_refused(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(reel_recording) recording = parse(&refused[i], &error);
        assert_mentions(error ? error->message : "no refusal", refused[i].expected);
        g_assert_null(recording);
    }
}

static void test_summary(void)
{
    const example log = {"Timestamp,Event,PosX,PosY\n1700000000000,move,1,2\n1700000000001,scroll,0,0\n"};
    g_autoptr(reel_recording) table = parse(&log, NULL);
    g_assert_cmpstr(
        table->summary, ==,
        "table with the columns time=Timestamp,x=PosX,y=PosY,event=Event; time in epoch milliseconds; "
        "1 other event left out");
}

static void test_deep_snapshot(void)
{
    g_autofree char *opening = g_strnfill(200000, '['), *closing = g_strnfill(200000, ']');
    g_autofree char *text =
        g_strconcat("[{'type':2,'timestamp':1,'data':", opening, closing, "}," RRWEB_EVENTS "]", NULL);
    g_autoptr(reel_recording) recording = parse(&(example){text}, NULL);
    assert_rows(recording->samples, CLICK);
    g_assert_cmpfloat(recording->viewport_width, ==, 800);
}

static void test_size_limit(void)
{
    g_autofree char *path = NULL;
    const int file = g_file_open_tmp(NULL, &path, NULL);
    g_assert_cmpint(ftruncate(file, REEL_MAX_RECORDING_BYTES + 1), ==, 0);
    close(file);
    g_autoptr(GError) error = NULL;
    g_assert_null(reel_recording_read(path, NULL, (reel_pos){0}, &error));
    g_unlink(path);
    assert_mentions(error->message, "256 MB");
}

/// Steps that glide, hold or take no time, with the pointer often at rest. It must read back exactly.
static reel_recording *random_take(GRand *random)
{
    static const double steps[] = {0, 0.01, 0.07, 0.14, 0.16, 0.9};
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(reel_sample));
    reel_sample sample = {.time = g_rand_double(random)};
    for (int i = 0; i < 40; i++) {
        if (g_rand_boolean(random)) {
            sample.x = round(g_rand_double_range(random, -50, 600) * 1000) / 1000;
            sample.y = g_rand_double_range(random, -50, 300);
        }
        sample.down ^= g_rand_int_range(random, 0, 4) == 0;
        g_array_append_val(samples, sample);
        sample.time += steps[g_rand_int_range(random, 0, G_N_ELEMENTS(steps))];
    }
    g_autofree char *csv = print(samples);
    reel_recording *recording = parse(&(example){csv}, NULL);
    assert_rows(recording->samples, csv + strlen(HEADER));
    return recording;
}

/// The replay rules, as the manual gives them.
static reel_sample replay(const GArray *samples, double time)
{
    guint next = 0;
    while (next < samples->len && sample_at(samples, next)->time <= time)
        next++;
    reel_sample now = *sample_at(samples, next ? next - 1 : 0);
    now.down = now.down && next > 0;
    if (next > 0 && next < samples->len && sample_at(samples, next)->time - now.time <= REEL_GLIDE_GAP) {
        const reel_sample *later = sample_at(samples, next);
        const double share = (time - now.time) / (later->time - now.time);
        now.x += (later->x - now.x) * share;
        now.y += (later->y - now.y) * share;
    }
    return now;
}

static const reel_framing whole = {
    .until = INFINITY, .speed = 1, .max_idle = INFINITY, .width = 640, .height = 360};

static void test_cut_and_speed_keep_the_motion(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int take_number = 0; take_number < 300; take_number++) {
        g_autoptr(reel_recording) take = random_take(random);
        reel_framing framing = whole;
        framing.from = g_rand_double_range(random, 0, 2);
        framing.until = framing.from + g_rand_double_range(random, 0.01, 6);
        framing.speed = exp(g_rand_double_range(random, -3, 3));
        g_autoptr(GArray) framed = reel_recording_frame(take, &framing, (reel_pos){0}, NULL);
        g_assert_nonnull(framed);
        for (int probe = 0; probe < 100; probe++) {
            const double time = g_rand_double_range(random, framing.from, framing.until + 1);
            const reel_sample expected = replay(take->samples, fmin(time, framing.until));
            const reel_sample actual = replay(framed, (time - framing.from) / framing.speed);
            g_assert_cmpfloat_with_epsilon(actual.x, expected.x, 1e-6);
            g_assert_cmpfloat_with_epsilon(actual.y, expected.y, 1e-6);
            g_assert_cmpint(actual.down, ==, expected.down);
        }
    }
}

static void assert_framed(const char *text, reel_framing framing, const char *rows_or_refusal)
{
    g_autoptr(reel_recording) recording = parse(&(example){text}, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) framed = reel_recording_frame(recording, &framing, (reel_pos){0}, &error);
    if (framed)
        assert_rows(framed, rows_or_refusal);
    else
        assert_mentions(error->message, rows_or_refusal);
}

static void test_max_idle(void)
{
    reel_framing framing = whole;
    framing.max_idle = 0.5;
    // The wait before the first sample, repeated samples and a gap are all idle; a press ends a stretch.
    assert_framed(HEADER "3,1,1,0\n3.125,2,2,0\n4,2,2,0\n9,2,2,1\n20,5,5,1\n", framing,
                  "0.5,1,1,0\n0.625,2,2,0\n1.125,2,2,0\n1.125,2,2,1\n1.625,5,5,1\n");
    framing.max_idle = 0.125;
    assert_framed(HEADER "0,1,1,0\n8,5,5,0\n", framing, "0,1,1,0\n0.125,1,1,0\n0.125,5,5,0\n");
}

static void test_fit(void)
{
    reel_framing framing = whole;
    framing.fit = true;
    assert_framed(HEADER "0,1000,1000,0\n1,1648,1648,0\n", framing, "0,158,18,0\n1,482,342,0\n");
    assert_framed(HEADER "0,1000,7,0\n1,2208,7,0\n", framing, "0,18,180,0\n1,622,180,0\n");
    assert_framed(HEADER "0,5000,5000,1\n", framing, "0,320,180,1\n");
    framing.height = 300;
    assert_framed("[" RRWEB_EVENTS "]", framing,
                  "0,120.5,1,0\n0.016,121.5,2,1\n0.032,122.5,3,1\n0.048,123.5,4,0\n");
}

static void test_framing_refusals(void)
{
    assert_framed("t,x,y\n0,10,10\n16,900,700\n32,950,700\n", whole, "`fit: true`");
    assert_framed(HEADER "0,900,700,0\n1,950,700,0\n2,990,700,0\n", whole, "`fit: true`");
    const char *visit = "0,-5,1,0\n1,-6,1,0\n2,-7,1,0\n3,5,5,1\n4,-5,1,0\n";
    g_autofree char *text = g_strconcat(HEADER, visit, NULL);
    assert_framed(text, whole, visit);
    assert_framed(HEADER "0,-5,1,0\n9,-5,1,0\n", whole, "0,-5,1,0\n9,-5,1,0\n");

    reel_framing framing = whole;
    framing.from = 5;
    assert_framed(text, framing, "ends at 4 s");
    framing.from = framing.until = 1;
    assert_framed(text, framing, "`until` is not after `from`");
}

static void test_tutorials_pass_unchanged(void)
{
    const char *folder = g_test_get_filename(G_TEST_DIST, "reference", "tutorials", NULL);
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(names));) {
        if (!g_str_has_suffix(name, ".pointer.csv"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
        g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
        reel_framing framing = whole;
        framing.width = framing.height = 300;
        assert_framed(text, framing, text + strlen(HEADER));
        count++;
    }
    g_assert_cmpint(count, >, 0);
}

static void test_damaged_files(void)
{
    static const char bytes[] = "\"',;\t\n\r {}[]:\\-.e019#\xFF";
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (size_t attempt = 0; attempt < 20000; attempt++) {
        example damaged = readable[attempt % G_N_ELEMENTS(readable)];
        g_autofree char *text = g_strdup(damaged.text);
        const int length = (int)strlen(text);
        for (int edits = g_rand_int_range(random, 1, 4); edits > 0; edits--)
            text[g_rand_int_range(random, 0, length)] = bytes[g_rand_int_range(random, 0, sizeof bytes)];
        damaged.text = text;
        g_autoptr(GError) error = NULL;
        g_autoptr(reel_recording) recording = parse(&damaged, &error);
        g_assert_true(!recording != !error);
        g_assert_true(!recording || recording->samples->len > 0);
        for (guint i = 0; recording && i < recording->samples->len; i++) {
            const reel_sample *sample = sample_at(recording->samples, i);
            g_assert_true(isfinite(sample->time + sample->x + sample->y));
            g_assert_true(i == 0 || sample->time >= sample[-1].time);
        }
    }
}

static void test_public_recordings(void)
{
    static const struct {
        const char *name;
        guint samples, clicks;
        double figures[9]; ///< Seconds; the first and last x, y; the ranges of x and y.
    } files[] = {
        {"ducktrack_first1400.jsonl",
         1346,
         3,
         {7.501, 1175.4219, 50.4219, 727.0273, 675.9727, 660.1289, 1359.7656, 44.1992, 680.1211}},
        {"ducktrack_drag.jsonl",
         900,
         2,
         {1.734, 382.0039, 379.8086, 494.7344, 405.3438, 363.3359, 564.0117, 359.7578, 405.3438}},
        {"rrweb_first247.json", 71, 3, {70.598, 1158, 93, 105, 23, 102, 1158, 11, 618}},
        {"rrweb_posthog_excerpt.jsonl", 27, 5, {3.113, 2027, 120, 265, 32, 265, 2027, 32, 299.0195}},
    };
    const char *root = g_getenv("REEL_SHARED");
    root = root ? root : g_test_get_filename(G_TEST_DIST, "..", "..", "shared", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(root, "recordings", files[i].name, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_test_skip("the public recordings are not at $REEL_SHARED");
            return;
        }
        g_autoptr(reel_recording) recording = reel_recording_read(path, NULL, (reel_pos){0}, NULL);
        g_assert_cmpuint(recording->samples->len, ==, files[i].samples);
        const reel_sample *first = sample_at(recording->samples, 0), *last = first + files[i].samples - 1;
        double figures[] = {last->time, first->x, first->y, last->x, last->y,
                            first->x,   first->x, first->y, first->y};
        guint changes = first->down;
        for (const reel_sample *sample = first + 1; sample <= last; sample++) {
            changes += sample->down != sample[-1].down;
            figures[5] = fmin(figures[5], sample->x);
            figures[6] = fmax(figures[6], sample->x);
            figures[7] = fmin(figures[7], sample->y);
            figures[8] = fmax(figures[8], sample->y);
        }
        g_assert_cmpuint(changes / 2, ==, files[i].clicks);
        for (size_t k = 0; k < G_N_ELEMENTS(figures); k++)
            g_assert_cmpfloat_with_epsilon(figures[k], files[i].figures[k], 0.0005);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/recordings/readable", test_readable);
    g_test_add_func("/recordings/refused", test_refused);
    g_test_add_func("/recordings/summary", test_summary);
    g_test_add_func("/recordings/deep-snapshot", test_deep_snapshot);
    g_test_add_func("/recordings/size-limit", test_size_limit);
    g_test_add_func("/recordings/damaged-files", test_damaged_files);
    g_test_add_func("/recordings/public", test_public_recordings);
    g_test_add_func("/framing/cut-and-speed", test_cut_and_speed_keep_the_motion);
    g_test_add_func("/framing/max-idle", test_max_idle);
    g_test_add_func("/framing/fit", test_fit);
    g_test_add_func("/framing/refusals", test_framing_refusals);
    g_test_add_func("/framing/tutorials", test_tutorials_pass_unchanged);
    return g_test_run();
}
