//! OBJ files as exporters really write them.

use super::formats::reads;
use crate::terminal::Terminal;

/// A box of 2 × 1 × 3 with a corner at the origin.
const BOX: &str = "v 0 0 0\nv 0 0 3\nv 0 1 0\nv 0 1 3\nv 2 0 0\nv 2 0 3\nv 2 1 0\nv 2 1 3\n\
    f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n";

#[test]
fn only_vertices_and_faces_can_be_at_fault() {
    let terminal = Terminal::new();
    let before_faces = |lines: &str| BOX.replacen("f 1", &format!("{lines}\nf 1"), 1);
    let (vertices, faces) = BOX.split_at(BOX.find('f').unwrap());
    for text in [
        BOX.replace("f 1 2 4 3", "f 1 2 \\\n 4 3")
            .replace("v 2 1 3", "v 2 \\\r\n1 \\\n3"),
        BOX.replace('\n', "\r"),
        BOX.replace('\n', " # a remark\n"),
        BOX.replace(" 3\nv", " 3 0.5 0.5 0.5 1\nv"),
        BOX.replace("f 1 2 4 3", "f 1/9/9 2//9 4/9 3/"),
        BOX.replace("v 2 ", "v 2,0 "),
        format!("mtllib C:\\models\\\n{BOX}"),
        format!("{faces}{vertices}"),
        before_faces("vt 0.5"),
        before_faces("vn -nan(ind) -nan(ind) -nan(ind)"),
        before_faces("v nan nan nan\nv 50 50 50\np 10\nl 1 10 99\nf 1 10"),
        before_faces("usemtl\ng\ns off\nvp 0.2"),
    ] {
        reads(&terminal, "box.obj", text, 12, [2.0, 1.0, 3.0]);
    }
}

#[test]
fn a_polyline_between_two_posts_is_no_wall() {
    let terminal = Terminal::new();
    let between = |map: &str| {
        terminal.json(&format!("sight {map} --from 12.5,5,0 --to 12.5,20,0"))["verdict"].take()
    };
    let posts = include_str!("posts-polyline.obj");
    reads(&terminal, "posts.obj", posts, 24, [6.0, 3.0, 0.5]);
    assert_eq!(between("map.ron"), "clear");
    reads(
        &terminal,
        "walled.obj",
        posts.replace("l 17", "f 17"),
        26,
        [6.0, 3.0, 0.5],
    );
    assert_eq!(between("map.ron"), "blocked");
}

#[test]
fn a_real_fault_names_its_line() {
    let terminal = Terminal::new();
    for (text, cause) in [
        (
            BOX.replace("v 0 1 0", "v 0 one 0"),
            "line 3: a vertex needs three numbers",
        ),
        (
            BOX.replace("v 0 1 0", "v 0 1").replace('\n', "\r"),
            "line 3: a vertex needs three numbers",
        ),
        (
            BOX.replace("v 2 1 3", "v 2 1 inf").replace('\n', "\r\n"),
            "line 8: a vertex needs three numbers",
        ),
        (
            BOX.replace("f 5 7 8 6", "f 5 7 9 6"),
            "line 10: a face uses vertex 9, but the file has only 8",
        ),
        (
            BOX.replace("f 5 7 8 6", "f 5 0 8 6"),
            "line 10: `0` is not the number of a vertex",
        ),
        (
            BOX.replace("f 5 7 8 6", "f 5 -9 8 6"),
            "line 10: `-9` is not the number of a vertex",
        ),
        (BOX[..BOX.len() - 5].into(), "line 14: the file is cut off"),
        (BOX[..21].into(), "line 3: a vertex needs three numbers"),
        (
            format!("{BOX}cstype bezier\nsurf 0 1 0 1 1 2 3 4\n"),
            "line 16: this is a free-form surface",
        ),
    ] {
        terminal.write("box.obj", text);
        terminal.refuses("import box.obj --out map.ron", cause);
    }
}
