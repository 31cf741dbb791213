/* Prints a tree's bark as an OBJ file, with no OpenGL: mesh [PRESET] > tree.obj */
#include <stdio.h>
#include <treewright.h>

int main(int argc, char** argv) {
    tw_init(NULL);
    tw_tree* tree = argc > 1 ? tw_load_tree(argv[1]) : tw_create_tree_from_seed(1);
    if (tree == NULL) {
        fprintf(stderr, "%s\n", tw_error());
        return 1;
    }

    const int stride = tw_get_int(NULL, TL_EXPORTED_FLOATS_PER_VERTEX);
    const float* vertex = tw_get_floats(tree, TL_VERTEX_PATH);
    for (int left = tw_get_int(tree, TL_VERTEX_PATH_LENGTH); left > 0; --left, vertex += stride)
        printf("v %g %g %g\n", vertex[0], vertex[1], vertex[2]);

    const int* index = tw_get_ints(tree, TL_INDEX_PATH);
    for (int left = tw_get_int(tree, TL_INDEX_PATH_LENGTH); left > 0; left -= 3, index += 3)
        printf("f %d %d %d\n", index[0] + 1, index[1] + 1, index[2] + 1);

    tw_discard_tree(tree);
    return 0;
}
